import type { World } from "../events/world.ts";
import { type Layout, layoutOf, type Point } from "./layout.ts";
import { candidateColour, inkOnCandidate, type Look, type Size } from "./look.ts";
import { type Paint, type Shape, shape, textWidth } from "./shapes.ts";

export const fullTurn = 2 * Math.PI;

export interface Lettering {
  size: number;
  colour: string;
  weight?: number;
  /** How much of the text lies left of its place: a half by default. */
  anchor?: number;
}

/** What every part of a drawing is given, and the shapes that they have added. Lettering and strokes are scaled here. */
export class Scene {
  readonly layout: Layout;
  readonly shapes: Shape[] = [];

  constructor(
    readonly world: World,
    readonly time: number,
    readonly size: Size,
    readonly look: Look,
  ) {
    this.layout = layoutOf(world.setup, size);
  }

  #scaled({ fill, stroke, width = 0, dashes, alpha }: Paint): Paint {
    const { scale } = this.layout;
    return { fill, stroke, width: width * scale, dashes: dashes && [dashes[0] * scale, dashes[1] * scale], alpha };
  }

  circle(centre: Point, radius: number, paint: Paint, from = 0, to = fullTurn): void {
    this.shapes.push(shape("arc", [centre.x, centre.y, radius, from, to], this.#scaled(paint), [centre], radius));
  }

  box(centre: Point, width: number, height: number, paint: Paint, corner = height / 2): void {
    this.shapes.push(
      shape("box", [centre.x, centre.y, width, height, corner], this.#scaled(paint), [centre], width / 2, height / 2),
    );
  }

  line(from: Point, to: Point, paint: Paint): void {
    this.shapes.push(shape("line", [from.x, from.y, to.x, to.y], this.#scaled(paint), [from, to]));
  }

  /** A closed polygon, or a band with round ends through the points. */
  path(kind: "polygon" | "band", points: Point[], paint: Paint): void {
    this.shapes.push(
      shape(
        kind,
        points.flatMap(({ x, y }) => [x, y]),
        this.#scaled(paint),
        points,
      ),
    );
  }

  #font(size: number, weight = 400): string {
    return fontOf(Math.round(size * this.layout.scale), weight, this.look.theme.font);
  }

  measure(text: string, size: number, weight?: number): number {
    return textWidth(text, this.#font(size, weight));
  }

  write(text: string, { x, y }: Point, { size, colour, weight, anchor = 0.5 }: Lettering): void {
    const font = this.#font(size, weight);
    const width = textWidth(text, font);
    const left = x - width * anchor;
    const height = size * this.layout.scale;
    this.shapes.push(
      shape("text", [left, y], { fill: colour }, [{ x: left + width / 2, y }], width / 2 + 1, height * 0.7, text, font),
    );
  }

  #pillText(candidate: number): string {
    return String(this.world.setup.members[candidate]?.id ?? "–");
  }

  pillWidth(candidate: number, height: number): number {
    return height * (1 + 0.36 * this.#pillText(candidate).length) * this.layout.scale;
  }

  /** A vote: its candidate's id on its candidate's hue. */
  pill(at: Point, candidate: number, height: number, outline?: Paint): void {
    this.box(at, this.pillWidth(candidate, height), height * this.layout.scale, {
      ...outline,
      fill: candidateColour(candidate),
    });
    this.write(
      this.#pillText(candidate),
      { x: at.x, y: at.y + 0.5 },
      { size: height * 0.68, weight: 700, colour: inkOnCandidate },
    );
  }
}

const fonts = new Map<string, string[]>();

/** The same string each time, which is quicker to look up and to compare than a new one. */
function fontOf(pixels: number, weight: number, family: string): string {
  const known = fonts.get(family) ?? [];
  fonts.set(family, known);
  const place = pixels * 10 + weight / 100;
  known[place] ??= `${weight} ${pixels}px ${family}`;
  return known[place];
}

/** The point so far along from one place to another, and so far to the right of that line. */
export function along(from: Point, to: Point, share: number, aside = 0): Point {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const sideways = aside && aside / (distance(from, to) || 1);
  return { x: from.x + dx * share - dy * sideways, y: from.y + dy * share + dx * sideways };
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}
