import type { Host } from "../host.ts";

/** Offers the reader a file. */
export function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser may still be asking where to put it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A file's name, made from the scenario's title. */
export function fileNameFor(host: Host, extension: string): string {
  const words = host.setup.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["election"];
  return `${words.join("-").slice(0, 60)}.${extension}`;
}
