import type { Translate } from "../words/catalogue.ts";
import type { ZxidStyle } from "../words/format.ts";

export interface Size {
  width: number;
  height: number;
}

/** Colours as a canvas takes them. */
export interface Theme {
  dark: boolean;
  font: string;
  background: string;
  surface: string;
  ink: string;
  muted: string;
  line: string;
  accent: string;
  good: string;
  bad: string;
  warn: string;
}

/** All that a drawing depends on besides the world, the time and its size. */
export interface Look {
  theme: Theme;
  t: Translate;
  zxids: ZxidStyle;
  /** A seat, or -1. */
  selected: number;
  /** For reduced motion: messages stand still halfway, and nothing fades or drains. */
  still: boolean;
  /** Whether to draw the strip that says if clients can write. */
  service: boolean;
}

/** The colour of text on any candidate's colour, in either theme. */
export const inkOnCandidate = "#16202b";

const palette = ["#f4b942", "#6fb9f0", "#f58f7c", "#b8a0f5", "#5ccba3", "#f3a3d0", "#d6d75c", "#63d3de", "#c9a888"];

/** A server's own hue. With -1, the grey of no candidate. */
export function candidateColour(seat: number): string {
  if (seat < 0) return "#c3c9d1";
  return palette[seat] ?? `hsl(${Math.round(seat * 137.5) % 360} 66% ${66 + (seat % 3) * 5}%)`;
}
