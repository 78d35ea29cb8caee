import type { World } from "../events/world.ts";
import type { Layout, Point } from "./layout.ts";
import { candidateColour, inkOnCandidate, type Look, type Size } from "./look.ts";

export type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** What every part of a drawing is given. */
export interface Scene {
  pen: Pen;
  world: World;
  time: number;
  size: Size;
  look: Look;
  layout: Layout;
}

export const fullTurn = 2 * Math.PI;

const lastFont = new WeakMap<Pen, string>();

/** Setting a font is slow, even to what it already is. */
export function setFont({ pen, look, layout }: Scene, size: number, weight = 400): void {
  const font = `${weight} ${Math.round(size * layout.scale)}px ${look.theme.font}`;
  if (lastFont.get(pen) === font) return;
  lastFont.set(pen, font);
  pen.font = font;
}

/** Others use the same pen between two drawings. */
export function forgetFont(pen: Pen): void {
  lastFont.delete(pen);
}

export function write(
  { pen }: Scene,
  text: string,
  x: number,
  y: number,
  colour: string,
  align: CanvasTextAlign = "center",
): void {
  pen.fillStyle = colour;
  pen.textAlign = align;
  pen.fillText(text, x, y);
}

export function disc({ pen }: Scene, { x, y }: Point, radius: number, colour: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, fullTurn);
  pen.fill();
}

/** Strokes the present path. Widths and dashes are scaled. */
export function stroke({ pen, layout }: Scene, colour: string, width: number, dashes?: number[]): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width * layout.scale;
  if (dashes) pen.setLineDash(dashes.map((dash) => dash * layout.scale));
  pen.stroke();
  if (dashes) pen.setLineDash([]);
}

export function line(scene: Scene, from: Point, to: Point, colour: string, width: number, dashes?: number[]): void {
  scene.pen.beginPath();
  scene.pen.moveTo(from.x, from.y);
  scene.pen.lineTo(to.x, to.y);
  stroke(scene, colour, width, dashes);
}

export function ring(
  scene: Scene,
  { x, y }: Point,
  radius: number,
  colour: string,
  width: number,
  dashes?: number[],
): void {
  scene.pen.beginPath();
  scene.pen.arc(x, y, radius, 0, fullTurn);
  stroke(scene, colour, width, dashes);
}

/** Fills a rounded box about its centre, and leaves it as the path. */
export function box(
  { pen }: Scene,
  { x, y }: Point,
  width: number,
  height: number,
  colour: string,
  corner = height / 2,
): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, corner);
  pen.fill();
}

function pillText({ world }: Scene, candidate: number): string {
  return String(world.setup.members[candidate]?.id ?? "–");
}

export function pillWidth(scene: Scene, candidate: number, height: number): number {
  return height * (1 + 0.36 * pillText(scene, candidate).length) * scene.layout.scale;
}

/** A vote: its candidate's id on its candidate's hue. It leaves its outline as the path. */
export function pill(scene: Scene, at: Point, candidate: number, height: number): void {
  box(scene, at, pillWidth(scene, candidate, height), height * scene.layout.scale, candidateColour(candidate));
  setFont(scene, height * 0.68, 700);
  write(scene, pillText(scene, candidate), at.x, at.y + 0.5, inkOnCandidate);
}

/** The point so far along from one place to another, and so far to the right of that line. */
export function along(from: Point, to: Point, share: number, aside = 0): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const sideways = aside && aside / (Math.hypot(dx, dy) || 1);
  return { x: from.x + dx * share - dy * sideways, y: from.y + dy * share + dx * sideways };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
