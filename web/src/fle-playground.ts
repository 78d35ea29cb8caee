import { define } from "./element/part.ts";
import { FlePlayground } from "./element/playground.ts";
import { loadFeature } from "./features/registry.ts";

export { FlePlayground };

/** Turns the fenced `fle` code blocks below `root` into playgrounds. */
export async function upgradeFences(root: ParentNode = document): Promise<void> {
  (await loadFeature("markdown"))?.upgrade(root);
}

define("fle-playground", FlePlayground);

if (document.querySelector("script[data-fle-fences]")) {
  // A script with `async` may run before the post has been read.
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", () => upgradeFences());
  else upgradeFences();
}
