import type { EventStore } from "../../events/store.ts";
import type { World } from "../../events/world.ts";
import { candidateColour, inkOnCandidate, type Look, type Size } from "../../stage/look.ts";
import type { Pen } from "../../stage/shapes.ts";

/** One moment of a run, and the room and look to draw it in. */
export interface View {
  store: EventStore;
  world: World;
  time: number;
  size: Size;
  look: Look;
}

export interface Lettering {
  size: number;
  colour: string;
  bold?: boolean;
  mono?: boolean;
  align?: "start" | "center" | "end";
}

export interface Stroke {
  colour: string;
  width: number;
  dashed?: boolean;
}

export const monoFont = "ui-monospace, Menlo, Consolas, monospace";
export const dashes = [4, 3];

/** The few shapes that diagrams are made of, so that one drawing serves a canvas and a file. Points are x, y, x, y… */
export interface Sketch {
  line(points: number[], stroke: Stroke): void;
  polygon(points: number[], colour: string): void;
  /** About its centre. */
  box(x: number, y: number, width: number, height: number, corner: number, fill: string, outline?: Stroke): void;
  text(text: string, x: number, y: number, lettering: Lettering): void;
  measure(text: string, lettering: Lettering): number;
}

export class CanvasSketch implements Sketch {
  #font = "";

  constructor(
    private readonly pen: Pen,
    private readonly family: string,
  ) {
    pen.textBaseline = "middle";
    pen.lineJoin = "round";
  }

  line(points: number[], stroke: Stroke): void {
    this.#trace(points);
    this.#stroke(stroke);
  }

  polygon(points: number[], colour: string): void {
    this.#trace(points);
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  box(x: number, y: number, width: number, height: number, corner: number, fill: string, outline?: Stroke): void {
    this.pen.beginPath();
    this.pen.roundRect(x - width / 2, y - height / 2, width, height, corner);
    this.pen.fillStyle = fill;
    this.pen.fill();
    if (outline) this.#stroke(outline);
  }

  text(text: string, x: number, y: number, lettering: Lettering): void {
    this.#letter(lettering);
    this.pen.fillStyle = lettering.colour;
    this.pen.textAlign = lettering.align ?? "center";
    this.pen.fillText(text, x, y + 0.5);
  }

  measure(text: string, lettering: Lettering): number {
    this.#letter(lettering);
    return this.pen.measureText(text).width;
  }

  #letter({ size, bold, mono }: Lettering): void {
    const font = `${bold ? 700 : 400} ${size}px ${mono ? monoFont : this.family}`;
    if (font !== this.#font) this.pen.font = this.#font = font;
  }

  #trace(points: number[]): void {
    this.pen.beginPath();
    for (let i = 0; i < points.length; i += 2) this.pen.lineTo(points[i], points[i + 1]);
  }

  #stroke({ colour, width, dashed }: Stroke): void {
    this.pen.strokeStyle = colour;
    this.pen.lineWidth = width;
    if (dashed) this.pen.setLineDash(dashes);
    this.pen.stroke();
    if (dashed) this.pen.setLineDash([]);
  }
}

/** Fills the view with its background, and lets `draw` work in units of `scale` pixels. */
export function sketchOn(
  pen: Pen,
  { size, look }: View,
  scale: number,
  draw: (sketch: Sketch, size: Size) => void,
): void {
  pen.save();
  pen.fillStyle = look.theme.background;
  pen.fillRect(0, 0, size.width, size.height);
  pen.beginPath();
  pen.rect(0, 0, size.width, size.height);
  pen.clip();
  pen.scale(scale, scale);
  draw(new CanvasSketch(pen, look.theme.font), { width: size.width / scale, height: size.height / scale });
  pen.restore();
}

/** A line with a head, whose tip stops `gap` short of its end. */
export function arrow(sketch: Sketch, [x0, y0, x1, y1]: number[], stroke: Stroke, gap = 0): void {
  const length = Math.hypot(x1 - x0, y1 - y0) || 1;
  const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
  const half = 1.8 + stroke.width;
  const [tipX, tipY] = [x1 - dx * gap, y1 - dy * gap];
  const [x, y] = [tipX - dx * half * 2.2, tipY - dy * half * 2.2];
  sketch.line([x0, y0, x, y], stroke);
  sketch.polygon([tipX, tipY, x - dy * half, y + dx * half, x + dy * half, y - dx * half], stroke.colour);
}

export function pillWidth({ setup }: World, seat: number, height: number): number {
  return height * (1 + 0.36 * String(setup.members[seat]?.id ?? 0).length);
}

/** A server's id on its hue, as the stage draws a vote for it. */
export function pill(
  sketch: Sketch,
  world: World,
  seat: number,
  [x, y]: number[],
  height: number,
  outline?: Stroke,
): void {
  sketch.box(x, y, pillWidth(world, seat, height), height, height / 2, candidateColour(seat), outline);
  const id = String(world.setup.members[seat]?.id ?? "–");
  sketch.text(id, x, y, { size: Math.round(height * 0.68), colour: inkOnCandidate, bold: true });
}

/** The text, cut short if it is wider than `width`. */
export function fitted(sketch: Sketch, text: string, lettering: Lettering, width: number): string {
  const whole = sketch.measure(text, lettering);
  if (whole <= width) return text;
  const letters = [...text];
  return `${letters.slice(0, Math.max(1, Math.floor((letters.length * width) / whole) - 1)).join("")}…`;
}

const words = new Intl.Segmenter(undefined, { granularity: "word" });

/** The text in lines no wider than `width`. */
export function wrapped(sketch: Sketch, text: string, lettering: Lettering, width: number): string[] {
  const lines = [""];
  for (const { segment, isWordLike } of words.segment(text)) {
    const line = lines[lines.length - 1];
    if (line && isWordLike && sketch.measure(line + segment, lettering) > width) lines.push(segment);
    else lines[lines.length - 1] += segment;
  }
  return lines.map((line) => line.trim());
}
