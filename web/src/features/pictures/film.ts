import type { EventStore } from "../../events/store.ts";
import type { World } from "../../events/world.ts";
import type { Look } from "../../stage/look.ts";
import { captionAt } from "../../words/caption.ts";
import { formatTime } from "../../words/format.ts";
import type { View } from "../panel/sketch.ts";

export type DrawView = (pen: CanvasRenderingContext2D, view: View) => void;

export interface Shot {
  store: EventStore;
  look: Look;
  draw: DrawView;
  captions: boolean;
  /** Pixels for each unit of the drawing. */
  density: number;
}

const size = { width: 800, height: 500 };
const captionHeight = 64;

/** Draws moments of a run off screen, with the renderer that draws them on it. */
export class Camera {
  readonly canvas = document.createElement("canvas");
  readonly #pen: CanvasRenderingContext2D;
  #world?: World;

  constructor(readonly shot: Shot) {
    this.canvas.width = size.width * shot.density;
    this.canvas.height = (size.height + (shot.captions ? captionHeight : 0)) * shot.density;
    this.#pen = this.canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  }

  /** `cursor` picks a place among the events of one instant; by default, after them all. */
  show(time: number, cursor = this.shot.store.countAt(time)): void {
    const { store, look, draw, density, captions } = this.shot;
    const pen = this.#pen;
    this.#world = store.worldAt(cursor, this.#world);
    pen.reset();
    pen.scale(density, density);
    draw(pen, { store, world: this.#world, time, size, look });
    if (captions) this.#writeCaption(captionAt(this.#world, time, look), formatTime(time));
  }

  pixels(): Uint8ClampedArray {
    return this.#pen.getImageData(0, 0, this.canvas.width, this.canvas.height).data;
  }

  #writeCaption(caption: string, clock: string): void {
    const { theme } = this.shot.look;
    const pen = this.#pen;
    const margin = 20;
    const middle = size.height + captionHeight / 2;
    pen.fillStyle = theme.surface;
    pen.fillRect(0, size.height, size.width, captionHeight);
    pen.textBaseline = "middle";
    pen.font = `14px ${theme.font}`;
    pen.textAlign = "right";
    pen.fillStyle = theme.muted;
    pen.fillText(clock, size.width - margin, middle);
    pen.font = `17px ${theme.font}`;
    pen.textAlign = "left";
    pen.fillStyle = theme.ink;
    const room = size.width - 2 * margin - 100;
    const lines = inTwoLines(caption, (text) => pen.measureText(text).width <= room);
    for (const [i, line] of lines.entries())
      pen.fillText(line, margin, middle + (i - (lines.length - 1) / 2) * 23, room);
  }
}

function inTwoLines(text: string, fits: (text: string) => boolean): string[] {
  if (fits(text)) return [text];
  const breaks = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)]
    .filter(({ isWordLike }) => isWordLike)
    .map(({ index }) => index);
  const end = breaks.findLast((index) => fits(text.slice(0, index))) ?? 0;
  return [text.slice(0, end), text.slice(end)];
}

/** A stretch of a run, at the automatic pace. */
export class Film {
  /** How long the last moment stays, so that a loop can be read before it begins again. */
  static readonly holdSeconds = 2;
  readonly seconds: number;
  readonly #first: number;

  constructor(
    readonly store: EventStore,
    readonly from: number,
    readonly to: number,
  ) {
    this.#first = store.pace.shownAt(from);
    this.seconds = store.pace.shownAt(to) - this.#first;
  }

  /** The time of the run in each frame. */
  times(framesPerSecond: number): number[] {
    const count = Math.ceil(this.seconds * framesPerSecond);
    const timeOf = (frame: number) => Math.round(this.store.pace.timeAt(this.#first + frame / framesPerSecond));
    return [...Array.from({ length: count }, (_, frame) => timeOf(frame)), this.to];
  }
}

/** Reports a share of the work as done, lets the page breathe, and throws if the reader has cancelled. */
export type Progress = (done: number) => Promise<void>;
