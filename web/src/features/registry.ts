import type { TemplateResult } from "lit";
import { features } from "../generated/features.ts";
import type { Host } from "../host.ts";
import type { FeatureElement } from "./feature.ts";

/** Side panels, in the order of their tabs. */
export const panels = [
  "report",
  "replay",
  "why",
  "server",
  "diagnosis",
  "journey",
  "sequence",
  "log",
  "explore",
  "editor",
];
/** Panels that have a tab only once something has opened them. */
export const occasionalPanels = ["report", "replay"];

export type FeatureClass = new () => FeatureElement;

/** What features export. docs/page.md says which exports each must have. */
export interface FeatureModule {
  default: FeatureClass;
  /** Sections of the catalogue that it needs besides the one with its own name. */
  sections?: string[];
  Menu: FeatureClass;
  Invitation: FeatureClass;
  openFragment(host: Host, fragment: string): Promise<boolean>;
  linkTo(host: Host): Promise<string>;
  openFiles(host: Host, files: File[]): Promise<void>;
  decorate(host: Host, text: string): TemplateResult | string;
  upgrade(root: ParentNode): void;
}

export function hasFeature(name: string): boolean {
  return Object.hasOwn(features, name);
}

/** Loads a feature, and its words in the host's language. Without that feature in the build, it gives undefined. */
export async function loadFeature(name: string, host?: Host): Promise<FeatureModule | undefined> {
  if (!hasFeature(name)) return undefined;
  const [feature] = await Promise.all([features[name]?.() as Promise<FeatureModule>, host?.loadWords(name)]);
  if (feature.sections) await host?.loadWords(...feature.sections);
  return feature;
}

/** Makes the element that a feature exports as `part`. Its tag is fle-NAME, or fle-NAME-PART. */
export async function createFeature(
  host: Host,
  name: string,
  data?: unknown,
  part: "default" | "Menu" | "Invitation" = "default",
): Promise<FeatureElement | undefined> {
  const Element = (await loadFeature(name, host))?.[part];
  if (!Element) return undefined;
  const tag = part === "default" ? `fle-${name}` : `fle-${name}-${part.toLowerCase()}`;
  if (!customElements.get(tag) && !customElements.getName(Element)) customElements.define(tag, Element);
  return Object.assign(new Element(), { host, data });
}
