import type { Size } from "./look.ts";
import { overlap, type Pen, paintShapes, type Rectangle, type Shape } from "./shapes.ts";

/** With more changes than this, painting everything once is less work. */
const mostChanges = 160;

/**
 * Keeps a canvas equal to a list of shapes by painting only where the list has changed. Most of a frame is the same as
 * the last, and a browser without a GPU pays for every pixel that is touched.
 */
export class Repainter {
  #shown = new Map<number, Shape>();
  #surface = "";
  readonly #words = new Map<string, number>();

  /** The canvas may have lost its pixels. */
  forget(): void {
    this.#surface = "";
  }

  paint(pen: Pen, shapes: Shape[], background: string, { width, height }: Size): void {
    if (this.#words.size > 5000) {
      this.#words.clear();
      this.forget();
    }
    const before = this.#shown;
    const changed: Shape[] = [];
    this.#shown = new Map();
    for (const shape of shapes) {
      let key = this.#fingerprint(shape);
      while (this.#shown.has(key)) key++;
      this.#shown.set(key, shape);
      if (!before.delete(key)) changed.push(shape);
    }
    const { canvas } = pen;
    const surface = `${canvas.width} ${canvas.height} ${background}`;
    const whole = surface !== this.#surface || changed.length + before.size > mostChanges;
    this.#surface = surface;
    const areas = whole
      ? [{ left: 0, top: 0, right: width, bottom: height }]
      : cover([...changed, ...before.values()], canvas.width / width, canvas.height / height);
    for (const area of areas) {
      if (!background.startsWith("rgb("))
        pen.clearRect(area.left, area.top, area.right - area.left, area.bottom - area.top);
      paintShapes(pen, shapes, background, area);
    }
  }

  #fingerprint({ kind, numbers, fill, stroke, width, dashes, alpha, text, font }: Shape): number {
    let hash = mix(mix(mix(0, width * 16), alpha * 255), dashes.length);
    for (const number of numbers) hash = mix(hash, number * 256);
    for (const word of [kind, fill, stroke, text, font]) {
      if (!this.#words.has(word)) this.#words.set(word, this.#words.size);
      hash = mix(hash, this.#words.get(word) ?? 0);
    }
    return hash >> 2;
  }
}

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Areas of whole screen pixels that hold all the rectangles, and do not overlap. */
function cover(rectangles: Rectangle[], across: number, down: number): Rectangle[] {
  const areas: Rectangle[] = [];
  for (const { left, top, right, bottom } of rectangles) {
    const area = {
      left: Math.floor(left * across) / across,
      top: Math.floor(top * down) / down,
      right: Math.ceil(right * across) / across,
      bottom: Math.ceil(bottom * down) / down,
    };
    for (let i = areas.length - 1; i >= 0; i--) {
      if (!overlap(area, areas[i])) continue;
      const [other] = areas.splice(i, 1);
      area.left = Math.min(area.left, other.left);
      area.top = Math.min(area.top, other.top);
      area.right = Math.max(area.right, other.right);
      area.bottom = Math.max(area.bottom, other.bottom);
      // It has grown, so it may now meet one that it had missed.
      i = areas.length;
    }
    areas.push(area);
  }
  return areas;
}
