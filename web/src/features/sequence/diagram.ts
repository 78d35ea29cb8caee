import type { FleEvent } from "../../events/event.ts";
import { countUpTo } from "../../events/pace.ts";
import { candidateOf, type World } from "../../events/world.ts";
import { candidateColour, type Look } from "../../stage/look.ts";
import { describeEvent } from "../../words/describe.ts";
import { formatTime } from "../../words/format.ts";
import { arrow, fitted, type Lettering, pill, pillWidth, type Sketch, type Stroke } from "../panel/sketch.ts";
import type { Chart } from "./chart.ts";
import { promptVerdict, topicOf } from "./filter.ts";
import { badgeText, messageText } from "./labels.ts";

export const headHeight = 32;
export const marginWidth = 58;
/** An arrow that would drop further than this is drawn as a stub at each end. */
const longestArrow = 420;
const voteHeight = 17;

/** A part of a chart: `height` of it from `top` on, under the heads of the lanes. */
export interface Sheet {
  sketch: Sketch;
  chart: Chart;
  world: World;
  look: Look;
  width: number;
  top: number;
  height: number;
}

type Lanes = Pick<Sheet, "chart" | "width">;

function laneWidth({ chart, width }: Lanes): number {
  return (width - marginWidth) / chart.filter.seats.length;
}

export function xOf(lanes: Lanes, seat: number): number {
  return marginWidth + (lanes.chart.filter.seats.indexOf(seat) + 0.5) * laneWidth(lanes);
}

/** Draws everything but the heads of the lanes, which go on top of whatever else the caller adds. */
export function drawBody(sheet: Sheet): void {
  const { sketch, chart, world, look, top, height } = sheet;
  const shift = headHeight - top;
  drawLifelines(sheet, shift);
  // Every arrow that crosses the sheet has begun at most `longestArrow` above it.
  const [first, end] = chart.between(top - longestArrow, top + height + 30);
  const marks = chart.seqs
    .slice(first, end)
    .map((seq, i) => ({ event: chart.store.get(seq), y: chart.ys[first + i] + shift }));
  const inSight = marks.filter(({ y }) => y > 0);
  const isEnd = ({ kind }: FleEvent) => kind === "Arrived" || kind === "Lost";
  for (const { event, y } of marks) if (event.kind === "Sent") drawDeparture(sheet, event, y, shift);
  for (const { event, y } of inSight) if (isEnd(event)) drawEnd(sheet, event, y, shift);
  for (const { event, y } of inSight) {
    if (event.kind === "Action") drawAction(sheet, event, y);
    else if (event.kind === "Proposed")
      pill(sketch, world, candidateOf(world, event.vote), [xOf(sheet, event.server), y], voteHeight);
    else if (event.kind !== "Sent" && !isEnd(event)) drawBadge(sheet, event, y);
    if (chart.stamped.has(event.seq))
      sketch.text(formatTime(event.at), marginWidth - 6, y, { size: 10, colour: look.theme.muted, align: "end" });
  }
}

export function drawHeads(sheet: Sheet): void {
  const { sketch, chart, world, width, look } = sheet;
  sketch.box(width / 2, headHeight / 2, width, headHeight, 0, look.theme.background);
  sketch.line([0, headHeight, width, headHeight], { colour: look.theme.line, width: 1 });
  sketch.text(look.t("sequence.time"), marginWidth - 6, headHeight / 2, {
    size: 10,
    colour: look.theme.muted,
    align: "end",
  });
  for (const seat of chart.filter.seats) {
    const outline = seat === look.selected ? { colour: look.theme.ink, width: 2 } : undefined;
    pill(sketch, world, seat, [xOf(sheet, seat), headHeight / 2], 22, outline);
  }
}

function drawLifelines(sheet: Sheet, shift: number): void {
  const { sketch, chart, top, height, look } = sheet;
  const bottom = Math.min(top + height, chart.height);
  for (const [seat, { ys, stretches }] of chart.lifelines) {
    const x = xOf(sheet, seat);
    for (let i = Math.max(0, countUpTo(ys, top) - 1); i < ys.length && ys[i] < bottom; i++) {
      const { candidate, manner, paused } = stretches[i];
      const points = [x, Math.max(ys[i], top) + shift, x, Math.min(ys[i + 1] ?? bottom, bottom) + shift];
      const idle = manner === "down" || paused;
      const colour = idle ? look.theme.line : candidateColour(candidate);
      sketch.line(points, { colour, width: manner === "down" ? 1 : manner === "looking" ? 3.5 : 7 });
    }
  }
}

function strokeOf({ chart, look: { theme } }: Sheet, sent: FleEvent, end: number): Stroke {
  const topic = topicOf(chart.store, sent, end);
  const faint = topic === "votes" || topic === "pings";
  const colour =
    topic === "news" ? theme.ink : faint ? `color-mix(in srgb, ${theme.muted} 42%, ${theme.background})` : theme.muted;
  return { colour, width: topic === "news" ? 1.4 : 0.9, dashed: sent.inferred };
}

/** A lost frame gets this share of the way. */
const lostAt = 0.8;

function endX(sheet: Sheet, sent: FleEvent, lost: boolean): number {
  const from = xOf(sheet, sent.server);
  return from + (xOf(sheet, sent.peer) - from) * (lost ? lostAt : 1);
}

function gapBefore(sheet: Sheet, sent: FleEvent, end: number): number {
  const hasPill = topicOf(sheet.chart.store, sent, end) === "news";
  return hasPill ? pillWidth(sheet.world, candidateOf(sheet.world, sent.vote), voteHeight) / 2 : 3;
}

function drawDeparture(sheet: Sheet, sent: FleEvent, y: number, shift: number): void {
  const { sketch, chart } = sheet;
  const end = chart.store.partnerOf(sent.seq);
  const endY = end < 0 ? Infinity : (chart.yOf(end) ?? Number.NaN) + shift;
  if (Number.isNaN(endY) || endY < 0) return;
  const [x, stroke] = [xOf(sheet, sent.server), strokeOf(sheet, sent, end)];
  if (endY - y <= longestArrow) {
    const lost = chart.store.kindOf(end) === "Lost";
    arrow(sketch, [x, y, endX(sheet, sent, lost), endY], stroke, lost ? 7 : gapBefore(sheet, sent, end));
  } else if (y > 0) {
    arrow(sketch, [x, y, (x + xOf(sheet, sent.peer)) / 2, y + 22], { ...stroke, width: 0.9, dashed: true });
  }
}

function drawEnd(sheet: Sheet, end: FleEvent, y: number, shift: number): void {
  const { sketch, chart, world, look } = sheet;
  const { theme, t } = look;
  const sent = chart.store.get(chart.store.partnerOf(end.seq));
  const [from, x] = [xOf(sheet, sent.server), endX(sheet, sent, end.kind === "Lost")];
  if (y - shift - (chart.yOf(sent.seq) ?? 0) > longestArrow)
    arrow(
      sketch,
      [(from + x) / 2, y - 22, x, y],
      { ...strokeOf(sheet, sent, end.seq), dashed: true },
      gapBefore(sheet, sent, end.seq),
    );
  const topic = topicOf(chart.store, sent, end.seq);
  const side = Math.sign(from - x);
  if (end.kind === "Lost") {
    for (const slant of [-4, 4])
      sketch.line(
        [x - 4, y - slant, x + 4, y + slant],
        end.reason === "Dropped" ? { colour: theme.bad, width: 2 } : { colour: theme.muted, width: 1 },
      );
  } else if (topic === "news") {
    const candidate = candidateOf(world, sent.vote);
    pill(
      sketch,
      world,
      candidate,
      [x, y],
      voteHeight,
      sent.state === "LOOKING" ? undefined : { colour: theme.ink, width: 1.2 },
    );
    const field = promptVerdict(chart.store, end.seq)?.field ?? "None";
    const beside = pillWidth(world, candidate, voteHeight) / 2 + 2;
    if (field !== "None" && laneWidth(sheet) > 56)
      drawLabel(sheet, t(`core.field.${field}`), x - side * beside, y, -side);
  } else if (topic === "votes") {
    sketch.box(x, y, 7, 7, 3.5, candidateColour(candidateOf(world, sent.vote)), { colour: theme.background, width: 1 });
  } else if (topic !== "pings") {
    drawLabel(sheet, messageText(sent, look), x + side * 11, y + 3, side);
  }
}

/** Writes from `x` towards `side`, over whatever lines pass there. */
function drawLabel({ sketch, look }: Sheet, text: string, x: number, y: number, side: number): void {
  const lettering: Lettering = { size: 9, colour: look.theme.ink };
  const width = sketch.measure(text, lettering) + 3;
  sketch.box(x + (side * width) / 2, y, width, 10, 2, look.theme.background);
  sketch.text(text, x + (side * width) / 2, y, lettering);
}

function drawBadge(sheet: Sheet, event: FleEvent, y: number): void {
  const { sketch, world, look } = sheet;
  const { theme } = look;
  const { kind, reason, state } = event;
  const leads = kind === "Settled" && state === "LEADING";
  const bad = ["Crashed", "Violation", "DialFailed"].includes(kind) || reason === "Refused" || reason === "Interrupted";
  const colour = bad ? theme.bad : kind === "Established" || reason === "Done" ? theme.good : theme.ink;
  const lettering: Lettering = { size: 9, bold: true, colour: leads ? theme.background : colour };
  const text = fitted(sketch, badgeText(world, event, look), lettering, Math.max(laneWidth(sheet) - 4, 24));
  const outline = { colour, width: 1, dashed: kind === "Looking" };
  const x = xOf(sheet, event.server);
  sketch.box(x, y, sketch.measure(text, lettering) + 8, 16, 4, leads ? theme.ink : theme.background, outline);
  sketch.text(text, x, y, lettering);
}

function drawAction({ sketch, world, look, width }: Sheet, event: FleEvent, y: number): void {
  const room = width - marginWidth;
  const lettering: Lettering = { size: 11, colour: look.theme.ink };
  const x = marginWidth + room / 2;
  sketch.box(x, y, room, 20, 4, look.theme.surface);
  sketch.text(fitted(sketch, describeEvent(world, event, look), lettering, room - 8), x, y, lettering);
}
