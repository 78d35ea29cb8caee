import type { Host } from "../../host.ts";

/** Text that the reader has typed and not yet run. It outlives the editor, which is made anew for each visit to its tab. */
export const drafts = new WeakMap<Host, string>();
