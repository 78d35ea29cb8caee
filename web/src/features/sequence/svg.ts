import type { World } from "../../events/world.ts";
import type { Look } from "../../stage/look.ts";
import { CanvasSketch, dashes, type Lettering, monoFont, type Sketch, type Stroke } from "../panel/sketch.ts";
import type { Chart } from "./chart.ts";
import { drawBody, drawHeads, headHeight, marginWidth } from "./diagram.ts";

const laneWidth = 120;

type Attributes = Record<string, string | number | undefined>;

function element(name: string, attributes: Attributes): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) made.setAttribute(key, String(typeof value === "number" ? rounded(value) : value));
  }
  return made;
}

function rounded(value: number): number {
  return Math.round(value * 10) / 10;
}

class SvgSketch implements Sketch {
  readonly #pen = new OffscreenCanvas(1, 1).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  readonly #ruler: CanvasSketch;
  readonly #colours = new Map<string, string>();

  constructor(
    private readonly root: SVGElement,
    font: string,
  ) {
    this.#ruler = new CanvasSketch(this.#pen, font);
  }

  line(points: number[], stroke: Stroke): void {
    this.root.append(
      element("polyline", { points: points.map(rounded).join(" "), fill: "none", ...this.#stroke(stroke) }),
    );
  }

  polygon(points: number[], colour: string): void {
    this.root.append(element("polygon", { points: points.map(rounded).join(" "), fill: this.#plain(colour) }));
  }

  box(x: number, y: number, width: number, height: number, rx: number, fill: string, outline?: Stroke): void {
    const shape = { x: x - width / 2, y: y - height / 2, width, height, rx, fill: this.#plain(fill) };
    this.root.append(element("rect", { ...shape, ...(outline && this.#stroke(outline)) }));
  }

  text(text: string, x: number, y: number, { size, colour, bold, mono, align = "center" }: Lettering): void {
    const made = element("text", {
      x,
      // Not every program that opens SVG knows dominant-baseline.
      y: y + size * 0.36,
      fill: this.#plain(colour),
      "font-size": size,
      "font-weight": bold ? 700 : undefined,
      "font-family": mono ? monoFont : undefined,
      "text-anchor": align === "center" ? "middle" : align,
    });
    made.textContent = text;
    this.root.append(made);
  }

  measure(text: string, lettering: Lettering): number {
    return this.#ruler.measure(text, lettering);
  }

  #stroke({ colour, width, dashed }: Stroke): Attributes {
    return {
      stroke: this.#plain(colour),
      "stroke-width": width,
      "stroke-dasharray": dashed ? dashes.join(" ") : undefined,
    };
  }

  /** A colour in hex, since drawing programs do not know the newer forms of CSS. */
  #plain(colour: string): string {
    let hex = this.#colours.get(colour);
    if (!hex) {
      this.#pen.clearRect(0, 0, 1, 1);
      this.#ruler.box(0.5, 0.5, 1, 1, 0, colour);
      const [red, green, blue, alpha] = this.#pen.getImageData(0, 0, 1, 1).data;
      hex = alpha === 0 ? "none" : `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0")}`;
      this.#colours.set(colour, hex);
    }
    return hex;
  }
}

/** The marks from place `first` to before `end`, as an SVG file. */
export function svgOf(chart: Chart, world: World, look: Look, [first, end]: [number, number]): string {
  const top = first === 0 ? 0 : chart.ys[first] - 12;
  const height = (chart.ys[end] ?? chart.height) - top;
  const width = marginWidth + laneWidth * Math.max(3, chart.filter.seats.length);
  const size = { width, height: Math.ceil(height + headHeight) };
  const root = element("svg", {
    ...size,
    viewBox: `0 0 ${width} ${size.height}`,
    role: "img",
    "font-family": look.theme.font,
  });
  root.append(Object.assign(element("title", {}), { textContent: world.setup.title || look.t("sequence.label") }));
  const sketch = new SvgSketch(root, look.theme.font);
  sketch.box(width / 2, size.height / 2, width, size.height, 0, look.theme.background);
  const sheet = { sketch, chart, world, look: { ...look, selected: -1 }, width, top, height };
  drawBody(sheet);
  drawHeads(sheet);
  return new XMLSerializer().serializeToString(root);
}
