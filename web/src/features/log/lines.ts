/** Lines as fle/logtext.Table packs them. */
export interface LineTable {
  text: Uint8Array;
  rows: Uint8Array;
}

/** A line of one of a replay's files. */
export interface Place {
  file: number;
  line: number;
}

const column = { event: 0, at: 1, seat: 2, file: 3, line: 4, message: 5 };
const columns = Object.keys(column).length;

/** Log lines in the order of their events. */
export class LogLines {
  readonly texts: string[] = [];
  #rows = new Float64Array(0);

  add({ text, rows }: LineTable): void {
    const used = this.texts.length * columns;
    const added = new Float64Array(rows.buffer, rows.byteOffset, rows.length / 8);
    if (used + added.length > this.#rows.length) {
      const larger = new Float64Array(Math.ceil((used + added.length) * 1.5));
      larger.set(this.#rows);
      this.#rows = larger;
    }
    this.#rows.set(added, used);
    for (const line of new TextDecoder().decode(text).split("\n", added.length / columns)) this.texts.push(line);
  }

  get(index: number, what: keyof typeof column): number {
    return this.#rows[index * columns + column[what]];
  }

  /** The line without its time, level and thread. */
  message(index: number): string {
    return this.texts[index].slice(this.get(index, "message"));
  }

  /** The index of the line at `place`, or -1. */
  find({ file, line }: Place): number {
    return this.texts.findIndex((_, index) => this.get(index, "line") === line && this.get(index, "file") === file);
  }
}

/** How many of the numbers from 0 to `length` pass `test`, which the first ones do and the rest do not. */
export function countLeading(length: number, test: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
