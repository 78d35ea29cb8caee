import { countLeading, type LogLines } from "./lines.ts";

export const lineHeight = 16;
const rowPadding = 6;
/** Browsers cap an element's height, Firefox at about 17 million pixels. */
const tallestList = 8_000_000;

/** The lines that pass a filter, and where each lies. Type is monospaced, so heights need no measuring. */
export class Listing {
  /** Indices into `lines`. */
  readonly shown: number[] = [];
  readonly #tops = [0];
  #sifted = 0;

  constructor(
    readonly lines: LogLines,
    /** A seat, or -1 for all. */
    readonly seat: number,
    readonly search: string,
    readonly charactersPerLine: number,
  ) {}

  /** Takes in the lines that were added since the last call. */
  grow(): void {
    const { lines, seat } = this;
    const sought = this.search.toLowerCase();
    for (; this.#sifted < lines.texts.length; this.#sifted++) {
      const index = this.#sifted;
      if (seat >= 0 && lines.get(index, "seat") !== seat) continue;
      if (sought && !lines.message(index).toLowerCase().includes(sought)) continue;
      const height = this.wrapped(index).length * lineHeight + rowPadding;
      this.#tops.push(this.height + height);
      this.shown.push(index);
    }
  }

  /** A line's message, broken between words to fit, and less the two versions that end every notification. */
  wrapped(index: number): string[] {
    const width = this.charactersPerLine;
    let [rest] = this.lines.message(index).split(", message format version", 1);
    const parts: string[] = [];
    while (rest.length > width) {
      const end = rest.lastIndexOf(" ", width) + 1 || width;
      parts.push(rest.slice(0, end));
      rest = rest.slice(end);
    }
    parts.push(rest);
    return parts;
  }

  get height(): number {
    return this.#tops[this.shown.length];
  }

  /** The height of the element that stands for the list. */
  get scrollHeight(): number {
    return Math.min(this.height, tallestList);
  }

  /** Pixels of the list for each one scrolled, in a view of this height. */
  scale(view: number): number {
    return this.height > tallestList ? (this.height - view) / (tallestList - view) : 1;
  }

  top(row: number): number {
    return this.#tops[row];
  }

  rowAt(y: number): number {
    return Math.max(0, countLeading(this.shown.length, (row) => this.#tops[row] <= y) - 1);
  }

  /** The row of the last line shown that is not after this one, or -1. */
  rowOf(index: number): number {
    return countLeading(this.shown.length, (row) => this.shown[row] <= index) - 1;
  }
}
