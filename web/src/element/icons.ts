import { html, type TemplateResult } from "lit";

/** Draws a path on a 20 × 20 grid, in the text's colour. */
export function icon(path: string, filled = false): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d=${path} fill=${filled ? "currentColor" : "none"}/></svg>`;
}

export const icons = {
  play: icon("M6.5 4.5v11l9-5.5z", true),
  pause: icon("M6 4.5h1.5v11H6zM12.5 4.5H14v11h-1.5z", true),
  rewind: icon("M5 5v10M15 5v10l-7-5z", true),
  back: icon("M12.5 5l-5 5 5 5"),
  forward: icon("M7.5 5l5 5-5 5"),
  undo: icon("M7.5 4l-4 4 4 4M3.5 8H12a4 4 0 010 8H9"),
  reset: icon("M4 3.5v4h4M4.3 7.3A6.3 6.3 0 113.8 11"),
  open: icon("M11.5 4H16v4.5M16 4l-7 7M8 4.5H4V16h11.5v-4"),
  close: icon("M5 5l10 10M15 5L5 15"),
  network: icon("M7.5 10H2.5M17.5 10h-5M9 4.5l-2 11M13 4.5l-2 11"),
};
