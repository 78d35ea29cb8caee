import { workerUrl } from "../../generated/assets.ts";

/** Where this copy of the playground is served from. */
export const ownAddress = new URL("../", workerUrl);

/** The address that others should use: the one that the host configured, or else this copy's own. */
export function publicAddress(): URL {
  const configured = document.querySelector<HTMLMetaElement>('meta[name="fleplay-public-url"]')?.content;
  return (configured && readAddress(configured)) || ownAddress;
}

/** Reads the address of a playground's folder, as people type it. */
export function readAddress(typed: string): URL | undefined {
  const url = URL.parse(typed.includes("://") ? typed.trim() : `https://${typed.trim()}`);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  return new URL(url.pathname.replace(/(\/index\.html|\/)?$/, "/").replace(/^\/+/, "/"), url.origin);
}

/** Who can open an address. */
export function reachOf({ hostname }: URL): "computer" | "network" | "everyone" {
  if (/^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname)) return "computer";
  const privateRange = /^((10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|\[f[cde].*)$/;
  return privateRange.test(hostname) || /^[^.:]+$|\.(local|lan|internal)$/.test(hostname) ? "network" : "everyone";
}
