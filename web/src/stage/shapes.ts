import type { Point } from "./layout.ts";

export type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export interface Rectangle {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Paint {
  fill?: string;
  stroke?: string;
  width?: number;
  /** The lengths of a dash and of a gap. */
  dashes?: readonly [number, number];
  alpha?: number;
}

/** One mark of a drawing. Its rectangle holds every pixel that it can touch. */
export interface Shape extends Rectangle, Required<Pick<Paint, "fill" | "stroke" | "width" | "alpha">> {
  kind: "arc" | "box" | "line" | "band" | "polygon" | "text";
  /** arc: x, y, radius, from, to. box: x, y, width, height, corner. text: x, y. Otherwise the points, x then y. */
  numbers: number[];
  dashes: readonly number[];
  text: string;
  font: string;
}

const solid: readonly number[] = [];

/** Makes a shape that reaches no further than `across` and `down` from any of `points`, besides its stroke. */
export function shape(
  kind: Shape["kind"],
  numbers: number[],
  paint: Paint,
  points: Point[],
  across = 0,
  down = across,
  text = "",
  font = "",
): Shape {
  const { fill = "", stroke = "", width = 0, dashes = solid, alpha = 1 } = paint;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  const edge = width / 2 + 1;
  left -= across + edge;
  right += across + edge;
  top -= down + edge;
  bottom += down + edge;
  return { kind, numbers, fill, stroke, width, dashes, alpha, text, font, left, top, right, bottom };
}

const widths = new Map<string, number>();
let ruler: OffscreenCanvasRenderingContext2D | null;

export function textWidth(text: string, font: string): number {
  const key = font + text;
  let width = widths.get(key);
  if (width === undefined) {
    ruler ??= new OffscreenCanvas(1, 1).getContext("2d");
    if (ruler) ruler.font = font;
    width = ruler?.measureText(text).width ?? 0;
    if (widths.size > 2000) widths.clear();
    widths.set(key, width);
  }
  return width;
}

export function overlap(a: Rectangle, b: Rectangle): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** Whether a shape may show within an area. A slanting line passes by most of its own rectangle. */
function touches(shape: Shape, area: Rectangle): boolean {
  if (!overlap(shape, area)) return false;
  if (shape.kind !== "line") return true;
  const [x, y, toX, toY] = shape.numbers;
  const [dx, dy] = [toX - x, toY - y];
  const aside = Math.abs(dx * ((area.top + area.bottom) / 2 - y) - dy * ((area.left + area.right) / 2 - x));
  const margin = shape.width + 2;
  return (
    2 * aside <= Math.abs(dx) * (area.bottom - area.top + margin) + Math.abs(dy) * (area.right - area.left + margin)
  );
}

/** Paints the background of an area, and over it the shapes that touch it. */
export function paintShapes(pen: Pen, shapes: Shape[], background: string, area: Rectangle): void {
  pen.save();
  pen.beginPath();
  pen.rect(area.left, area.top, area.right - area.left, area.bottom - area.top);
  pen.clip();
  pen.fillStyle = background;
  pen.fillRect(area.left, area.top, area.right - area.left, area.bottom - area.top);
  pen.textBaseline = "middle";
  pen.textAlign = "left";
  pen.lineJoin = "round";
  // Setting any of these is slow, even to what it already is.
  let [fill, stroke, font, alpha, dashes] = [background, "", "", 1, solid];
  for (const each of shapes) {
    if (!touches(each, area)) continue;
    if (each.alpha !== alpha) pen.globalAlpha = alpha = each.alpha;
    if (each.fill && each.fill !== fill) pen.fillStyle = fill = each.fill;
    if (each.kind === "text") {
      if (each.font !== font) pen.font = font = each.font;
      pen.fillText(each.text, each.numbers[0], each.numbers[1]);
      continue;
    }
    trace(pen, each);
    if (each.fill) pen.fill();
    if (!each.stroke) continue;
    if (each.stroke !== stroke) pen.strokeStyle = stroke = each.stroke;
    if (each.dashes !== dashes) pen.setLineDash(each.dashes);
    dashes = each.dashes;
    pen.lineWidth = each.width;
    pen.lineCap = each.kind === "band" ? "round" : "butt";
    pen.stroke();
  }
  pen.restore();
}

function trace(pen: Pen, { kind, numbers: n }: Shape): void {
  pen.beginPath();
  if (kind === "arc") pen.arc(n[0], n[1], n[2], n[3], n[4]);
  else if (kind === "box") pen.roundRect(n[0] - n[2] / 2, n[1] - n[3] / 2, n[2], n[3], n[4]);
  else for (let i = 0; i < n.length; i += 2) pen.lineTo(n[i], n[i + 1]);
  if (kind === "polygon") pen.closePath();
}
