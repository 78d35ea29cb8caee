import type { Pen } from "../../stage/shapes.ts";
import { sketchOn, type View } from "../panel/sketch.ts";
import { type Chart, chartOf } from "./chart.ts";
import { drawBody, drawHeads, headHeight, marginWidth } from "./diagram.ts";

/** The part of the chart that is in sight when the playhead is two thirds of the way down. */
export function topFor(chart: Chart, { world, time }: View, height: number): number {
  const room = height - headHeight;
  return Math.max(0, Math.min(chart.yAt(world.cursor, time) - room * 0.68, chart.height - room));
}

export interface Framing {
  top: number;
  scale?: number;
  /** Leaves out what is still to come, which is otherwise faded. */
  concealed?: boolean;
}

export function drawSequence(pen: Pen, view: View, chart: Chart, { top, scale = 1, concealed }: Framing): void {
  const { world, time, look } = view;
  sketchOn(pen, view, scale, (sketch, { width, height }) => {
    const sheet = { sketch, chart, world, look, width, top, height: height - headHeight };
    // The playhead is drawn just under the marks of its own moment.
    const now = Math.max(0, chart.yAt(world.cursor, time) - top + headHeight + 10);
    drawBody(sheet);
    pen.globalAlpha = concealed ? 1 : 0.78;
    sketch.box(width / 2, now + height / 2, width, height, 0, look.theme.background);
    pen.globalAlpha = 1;
    sketch.line([marginWidth, now, width, now], { colour: look.theme.accent, width: 1.5 });
    sketch.polygon([marginWidth - 5, now - 4, marginWidth + 2, now, marginWidth - 5, now + 4], look.theme.accent);
    drawHeads(sheet);
  });
}

/** The sequence diagram at one moment, with the filter that the panel last had. */
export function drawPicture(pen: Pen, view: View): void {
  const chart = chartOf(view.store, view.look.selected);
  const scale = Math.max(1, Math.min(view.size.width / 560, view.size.height / 420));
  drawSequence(pen, view, chart, { top: topFor(chart, view, view.size.height / scale), scale });
}
