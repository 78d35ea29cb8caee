import type { FleEvent } from "../../events/event.ts";
import { candidateOf, isCut, statusOf } from "../../events/world.ts";
import type { Pen } from "../../stage/shapes.ts";
import {
  arrow,
  fitted,
  type Lettering,
  pill,
  pillWidth,
  type Sketch,
  sketchOn,
  type View,
  wrapped,
} from "../panel/sketch.ts";
import { callKinds, eventsOn, lastOn, outcomeOf, type Route, routeOf, tell } from "./route.ts";
import { stationOf, stations, stop, type Traveller, travellersOn } from "./travellers.ts";

/** A picture shows verdicts too. */
export const sections = ["panel"];

/** The drawing is scaled to fill its room. Where that is low, as under the stage on a phone, a station is one line. */
export const plans = {
  tall: { height: 376, firstRow: 54, rowPitch: 52, boxHeight: 44, wireY: 306 },
  low: { height: 184, firstRow: 27, rowPitch: 22, boxHeight: 19, wireY: 140 },
};
export const narrowest = 340;
const widest = 520;
const voteHeight = 19;

interface Figure extends View {
  sketch: Sketch;
  route: Route;
  width: number;
  plan: typeof plans.tall;
}

/** The track runs down the sender's outer side, along the connection, and up the receiver's. */
function pointAt({ width, plan: { firstRow, rowPitch, wireY } }: Figure, at: number): [number, number] {
  const [left, right, lowest] = [15, width - 15, firstRow + 4 * rowPitch];
  if (at <= stop.leaves) return [left, firstRow + at * rowPitch];
  if (at >= stop.enters) return [right, lowest - (at - stop.enters) * rowPitch];
  const drop = wireY - lowest;
  const gone = (at - stop.leaves) * (2 * drop + right - left);
  const beyond = gone - drop - (right - left);
  return [Math.min(right, left + Math.max(0, gone - drop)), lowest + Math.min(gone, drop) - Math.max(0, beyond)];
}

function boxOf(figure: Figure, station: number) {
  const width = figure.width / 2 - 37;
  return { left: station <= stop.leaves ? 32 : figure.width / 2 + 5, y: pointAt(figure, station)[1], width };
}

function drawHeading({ sketch, world, look, width, plan }: Figure, seat: number, x: number, role: string): void {
  const server = world.servers[seat];
  const status = statusOf(server);
  const state = status === "down" || status === "paused" ? look.t(`core.state.${status}`) : server.state;
  const lettering: Lettering = { size: 12, bold: true, colour: look.theme.ink, align: "start" };
  sketch.text(
    fitted(sketch, look.t(role, { id: world.setup.members[seat].id }), lettering, width / 2 - 37),
    x,
    8,
    lettering,
  );
  if (plan === plans.tall) sketch.text(state, x, 22, { size: 10, colour: look.theme.muted, align: "start" });
}

function drawTrack(figure: Figure): void {
  const { sketch, world, look, route, width, plan } = figure;
  const { firstRow, wireY } = plan;
  const { theme } = look;
  const note = (text: string, x: number, colour: string, align?: Lettering["align"]) => {
    if (plan === plans.tall) sketch.text(text, x, wireY + 18, { size: 10, colour, align });
  };
  const [left, right] = [pointAt(figure, 0)[0], pointAt(figure, stop.weighed)[0]];
  for (const x of [left, right]) sketch.line([x, firstRow, x, wireY], { colour: theme.line, width: 3 });
  for (const at of [0, 1, 2, 3, 5, 6, 7, 8]) {
    const [x, y] = pointAt(figure, at + 0.55);
    const way = at < stop.leaves ? 1 : -1;
    sketch.polygon([x - 4, y - 6 * way, x + 4, y - 6 * way, x, y], theme.muted);
  }
  const ends = [route.from, route.to].map((seat, end) => ({
    server: world.servers[seat],
    peer: end ? route.from : route.to,
  }));
  const open = ends.some(({ server, peer }) => server.connections.election[peer]);
  sketch.line([left, wireY, right, wireY], {
    colour: open ? theme.ink : theme.line,
    width: open ? 3 : 2,
    dashed: !open,
  });
  const label = open ? look.t("journey.connection") : look.t("journey.noConnection");
  note(label, width / 2, theme.muted);
  ends.forEach(({ server, peer }, end) => {
    if (!server.dials.election[peer]) return;
    const [x, way] = end ? [right - 14, -1] : [left + 14, 1];
    arrow(sketch, [x, wireY - 8, x + way * 64, wireY - 8], { colour: theme.accent, width: 1.5, dashed: true });
    note(look.t("journey.calling"), x, theme.accent, end ? "end" : "start");
  });
  if (isCut(world, route.from, route.to)) {
    const x = width / 2 + 14;
    sketch.box(x, wireY, 12, 8, 0, theme.background);
    for (const side of [-6, 6])
      sketch.line([x + side + 3, wireY - 8, x + side - 3, wireY + 8], { colour: theme.bad, width: 2 });
  }
}

/** What a station holds or has just done. It takes the place of the station's description. */
interface Contents {
  votes: Pick<FleEvent, "vote">[];
  text: string;
  /** The first of the votes has been pushed out. */
  replaced?: boolean;
}

function contentsOf({ store, world, look: { t }, route }: Figure): (Contents | undefined)[] {
  const [sender, receiver] = [world.servers[route.from], world.servers[route.to]];
  const contents: (Contents | undefined)[] = [];
  if (sender.vote) contents[stop.made] = { votes: [{ vote: sender.vote }], text: t("journey.itsVote") };
  const queued = sender.sendQueues[route.to];
  if (queued?.reason === "Replaced")
    contents[stop.queue] = { votes: [{ vote: queued.mine }, queued], text: t("journey.replaced"), replaced: true };
  else if (queued) contents[stop.queue] = { votes: [queued], text: t("journey.waits") };
  const { inbox } = receiver;
  if (inbox.length > 0) contents[stop.inbox] = { votes: inbox, text: t("journey.inbox", { count: inbox.length }) };
  const verdict = lastOn(eventsOn(store, route), world.cursor, ({ kind }) => kind === "Verdict");
  if (verdict && receiver.phase !== "Down")
    contents[stationOf(verdict)] ??= { votes: [verdict], text: outcomeOf(verdict, t) };
  return contents;
}

function drawStation(figure: Figure, station: number, contents: Contents | undefined, busy: boolean): void {
  const { sketch, world, look, plan } = figure;
  const { theme, t } = look;
  const { boxHeight } = plan;
  const low = plan === plans.low;
  const { left, y, width } = boxOf(figure, station);
  const isQueue = /queue/i.test(stations[station]);
  const outline = { colour: busy ? theme.accent : theme.line, width: busy ? 2 : 1 };
  sketch.box(
    left + width / 2,
    y,
    width,
    boxHeight,
    isQueue ? 1 : 10,
    isQueue ? theme.background : theme.surface,
    outline,
  );
  sketch.text(stations[station], left + 8, low ? y : y - 12, {
    size: 11,
    bold: true,
    mono: true,
    colour: theme.ink,
    align: "start",
  });
  let x = left + (low ? width - 21 * Math.min(contents?.votes.length ?? 0, 2) : 8);
  const height = low ? 13 : 16;
  const row = low ? y : y + 8;
  contents?.votes.slice(0, low ? 2 : 3).forEach(({ vote }, place) => {
    const seat = candidateOf(world, vote);
    const across = pillWidth(world, seat, height);
    pill(sketch, world, seat, [x + across / 2, row], height);
    if (contents.replaced && place === 0)
      sketch.line([x - 1, row + 7, x + across + 1, row - 7], { colour: theme.bad, width: 2 });
    x += across + 2;
  });
  if (low) return;
  const lettering: Lettering = { size: 10, colour: contents ? theme.ink : theme.muted, align: "start" };
  const lines = wrapped(
    sketch,
    contents?.text ?? t(`journey.station.${station}`),
    lettering,
    left + width - x - 4,
  ).slice(0, 2);
  for (const [place, line] of lines.entries())
    sketch.text(line, x, row + (place - (lines.length - 1) / 2) * 11, lettering);
}

function drawTravellers(figure: Figure, travellers: Traveller[]): void {
  const { sketch, world, look } = figure;
  const { wireY } = figure.plan;
  const piles = new Map<number, number>();
  for (const { event, at } of travellers) {
    const ahead = piles.get(at) ?? 0;
    piles.set(at, ahead + 1);
    if (ahead > 5) continue;
    const [x, y] = pointAt(figure, at - ahead * 0.035);
    if (event.message === "Hello") {
      const lettering: Lettering = { size: 10, bold: true, colour: look.theme.background };
      const text = look.t("journey.hello", { id: event.vote.leader });
      const width = sketch.measure(text, lettering) + 12;
      const inside = Math.min(Math.max(x, width / 2), figure.width - width / 2);
      sketch.box(inside, wireY, width, 17, 4, look.theme.ink);
      sketch.text(text, inside, wireY, lettering);
    } else {
      const outline = { colour: event.state === "LOOKING" ? look.theme.background : look.theme.ink, width: 1.5 };
      pill(sketch, world, candidateOf(world, event.vote), [x, y], voteHeight, outline);
    }
  }
}

/** Under the connection: the last thing that happened to it. A call back is told with the call that it answers. */
function drawNews(figure: Figure): void {
  const { sketch, store, world, look, route, width, plan } = figure;
  const low = plan === plans.low;
  const events = eventsOn(store, route);
  const last = lastOn(events, world.cursor, ({ kind }) => callKinds.includes(kind) || (low && kind !== "Sent"));
  if (!last) return;
  const callsBack = ({ reason, at, server }: FleEvent) =>
    reason === "CallsBack" && at === last.at && server === last.server;
  const news = (last.kind === "Dialed" && lastOn(events, last.seq, callsBack)) || last;
  const lettering: Lettering = { size: low ? 11 : 12, colour: look.theme.ink };
  for (const [row, line] of wrapped(sketch, tell(world, news, look), lettering, width - 12).entries())
    sketch.text(line, width / 2, plan.wireY + (low ? 20 + row * 13 : 38 + row * 15), lettering);
}

export function drawJourney(pen: Pen, view: View, route: Route): void {
  const plan = view.size.height < 290 ? plans.low : plans.tall;
  const scale = Math.min(view.size.width / narrowest, view.size.height / plan.height);
  sketchOn(pen, view, scale, (sketch, size) => {
    if (route.from === route.to || route.to < 0) {
      sketch.text(view.look.t("journey.alone"), size.width / 2, 20, { size: 12, colour: view.look.theme.ink });
      return;
    }
    const figure: Figure = { ...view, sketch, route, plan, width: Math.min(size.width, widest) };
    pen.translate((size.width - figure.width) / 2, (size.height - plan.height) / 2);
    const travellers = travellersOn(view, route);
    const contents = contentsOf(figure);
    drawHeading(figure, route.from, boxOf(figure, stop.made).left, "journey.sender");
    drawHeading(figure, route.to, boxOf(figure, stop.weighed).left, "journey.receiver");
    drawTrack(figure);
    for (const station of stations.keys()) {
      const passing = ({ at }: Traveller) => Math.round(at) === station && (at <= stop.leaves || at >= stop.enters);
      drawStation(figure, station, contents[station], travellers.some(passing));
    }
    drawTravellers(figure, travellers);
    drawNews(figure);
  });
}

/** The journey at one moment, on the route that the panel last had. */
export function drawPicture(pen: Pen, view: View): void {
  drawJourney(pen, view, routeOf(view.store, view.look.selected));
}
