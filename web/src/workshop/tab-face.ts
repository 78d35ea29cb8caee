import type { Status } from "../events/world.ts";
import { inkOnCandidate } from "../stage/look.ts";

const marks: Partial<Record<Status, string>> = { looking: "?", elected: "♔", leading: "♛", down: "✕", paused: "‖" };

let shown = "";

/** Makes the tab's title and icon a small picture of its server, so that a row of tabs shows the ensemble. */
export function showInTab(id: number, status: Status, words: string, colour: string): void {
  document.title = `${marks[status] ?? "→"} ${id} · ${words}`;
  const crowned = status === "leading" || status === "elected";
  const ring = status === "looking" ? `stroke="#667080" stroke-width="4" stroke-dasharray="6 4"` : "";
  const shape = crowned
    ? `<path d="M1 2l8 7 7-8 7 8 8-7v29H1z" fill="${colour}" stroke="${inkOnCandidate}"/>`
    : `<circle cx="16" cy="16" r="14" fill="${colour}" fill-opacity="${status === "observing" ? 0.45 : 1}" ${ring}/>`;
  const label = `<text x="16" y="${crowned ? 27 : 23}" text-anchor="middle" font-family="sans-serif" font-weight="700" font-size="19" fill="${inkOnCandidate}">${id}</text>`;
  const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">${shape}${label}</svg>`;
  if (icon === shown) return;
  shown = icon;
  document.querySelector("link[rel=icon]")?.setAttribute("href", `data:image/svg+xml,${encodeURIComponent(icon)}`);
}
