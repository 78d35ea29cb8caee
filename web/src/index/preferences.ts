import type { FlePlayground } from "../element/playground.ts";
import { chooseLanguage } from "../words/catalogue.ts";
import { recall, remember } from "./storage.ts";

export interface Preferences {
  language?: string;
  theme?: string;
  zxid?: string;
}

/** Applies what the reader has chosen before, with any new choice. */
export function prefer(playground: FlePlayground, choice: Preferences = {}): void {
  const chosen = { ...recall<Preferences>("localStorage", "preferences"), ...choice };
  if (Object.keys(choice).length > 0) remember("localStorage", "preferences", chosen);
  Object.assign(playground, chosen);
  playground.language ??= chooseLanguage();
  document.documentElement.lang = playground.language;
  document.documentElement.style.colorScheme = playground.theme ?? "";
}
