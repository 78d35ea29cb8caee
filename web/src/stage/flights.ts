import { candidateOf, type Flight, flightTime, isCut, type World } from "../events/world.ts";
import { clamp, type Layout, type Point } from "./layout.ts";
import { candidateColour, type Look } from "./look.ts";
import { along, distance, type Scene } from "./scene.ts";

/** How many pixels short of its link's middle a message waits, at a cut or while it is delayed. */
const waitingDistance = 22;
const pillHeight = 19;
/** A pile at a cut shows this many messages of each sort, the newest on top, and then a count. */
const tallestPile = 3;

export interface PlacedFlight extends Point {
  flight: Flight;
  /** Where it is going, unless it is waiting. */
  heading?: Point;
  /** Whether a newer message lies on it. */
  covered?: boolean;
  /** How many messages it stands for, at the top of a pile. */
  count: number;
}

/** How far a frame has come, from 0 to 1: a function of when it left, when it arrives, and now. */
export function progressOf(
  { sent, endsAt, lost }: Flight,
  time: number,
  usual: number,
  cut: boolean,
  waitingPlace = 0.4,
): number {
  const unhindered = (time - sent.at) / usual;
  if (endsAt === undefined || lost) return Math.min(unhindered, cut ? waitingPlace : 0.9);
  const duration = endsAt - sent.at;
  if (duration <= usual * 2) return duration > 0 ? (time - sent.at) / duration : 1;
  return Math.max(Math.min(unhindered, waitingPlace), 1 - (endsAt - time) / usual);
}

/** Where the messages that are drawn are, oldest first. */
export function placeFlights(world: World, time: number, layout: Layout, look: Look): PlacedFlight[] {
  const placed: PlacedFlight[] = [];
  if (layout.crowded && look.selected < 0) return placed;
  const piles = new Map<number, PlacedFlight[]>();
  for (const flight of world.flights.values()) {
    const { server, peer, at } = flight.sent;
    if (layout.crowded && server !== look.selected && peer !== look.selected) continue;
    const usual = flightTime(world, server, peer);
    const cut = isCut(world, server, peer);
    // A log may never say what became of a message.
    if (flight.endsAt === undefined && !cut && time - at > usual * 4 && flight.sent.line > 0) continue;
    const [from, to] = [layout.places[server], layout.places[peer]];
    const length = distance(from, to) || 1;
    const rim = Math.min(0.3, layout.radius / length);
    const waitingPlace = Math.max(0.1, 0.5 - (waitingDistance * layout.scale) / length / (1 - 2 * rim));
    const progress = look.still ? waitingPlace : clamp(progressOf(flight, time, usual, cut, waitingPlace), 0, 1);

    let share = rim + progress * (1 - 2 * rim);
    const waits = progress === waitingPlace;
    const isVote = flight.sent.message === "Notification";
    const pile = waits ? pileOf(piles, (server * 128 + peer) * 2 + Number(isVote)) : [];
    share -= (Math.min(pile.length, tallestPile - 1) * 5 * layout.scale) / length;
    const lane = (isVote ? 8 : 4) * layout.scale;
    const heading = waits && (cut || !look.still) ? undefined : along(from, to, 1, lane);
    const place = { ...along(from, to, share, lane), flight, heading, count: pile.length + 1 };
    if (pile.length > 0)
      Object.assign(pile[pile.length - 1], { covered: true, count: pile.length < tallestPile ? 1 : 0 });
    pile.push(place);
    placed.push(place);
  }
  return placed.filter(({ count }) => count > 0);
}

function pileOf(piles: Map<number, PlacedFlight[]>, key: number): PlacedFlight[] {
  const pile = piles.get(key) ?? [];
  piles.set(key, pile);
  return pile;
}

/** A call that has no answer yet, as a small ring on its way out. */
export function drawDials(scene: Scene): void {
  const { world, time, layout, look } = scene;
  if (layout.crowded || look.still) return;
  for (const { seat, dials } of world.servers) {
    for (const dial of dials.election) {
      if (!dial) continue;
      const share = Math.min(
        (time - dial.at) / flightTime(world, seat, dial.peer),
        isCut(world, seat, dial.peer) ? 0.45 : 1,
      );
      if (share >= 1) continue;
      const place = along(layout.places[seat], layout.places[dial.peer], share, -4 * layout.scale);
      scene.circle(place, 2.5 * layout.scale, { stroke: look.theme.muted, width: 1, alpha: 0.6 });
    }
  }
}

export function drawFlights(scene: Scene): void {
  const { world, time, layout, look } = scene;
  const { theme } = look;
  const placed = placeFlights(world, time, layout, look);
  for (const place of placed) {
    const { message, inferred, port } = place.flight.sent;
    if (message === "Notification") continue;
    const faint = message === "Ping" || port === "election";
    scene.circle(place, (faint ? 3 : 4.5) * layout.scale, {
      fill: faint ? theme.muted : theme.ink,
      alpha: faint || inferred ? 0.45 : 1,
    });
    if (faint || !place.heading || layout.radius < 20 || placed.length > 12) continue;
    scene.write(
      message.toUpperCase(),
      { x: place.x, y: place.y - 12 * layout.scale },
      { size: 10, weight: 600, colour: theme.muted },
    );
  }
  const height = world.servers.length > 7 ? pillHeight * 0.85 : pillHeight;
  for (const place of placed) {
    const { message, inferred, vote, state } = place.flight.sent;
    if (message !== "Notification") continue;
    const candidate = candidateOf(world, vote);
    if (place.covered) {
      const paint = { fill: candidateColour(candidate), stroke: theme.background, width: 1.5 };
      scene.box(place, scene.pillWidth(candidate, height), height * layout.scale, paint);
      continue;
    }
    if (place.heading) drawArrow(scene, place, place.heading, candidate, height);
    // An outline tells a settled server's answer from a vote that is still looking.
    const outline =
      state === "LOOKING"
        ? place.count > 1
          ? { stroke: theme.background, width: 1.5 }
          : undefined
        : { stroke: theme.ink, width: 1.5 };
    scene.pill(
      place,
      candidate,
      height,
      inferred ? { stroke: theme.ink, width: 1, dashes: [3, 2], alpha: 0.6 } : outline,
    );
    if (place.count <= tallestPile) continue;
    const x = place.x + scene.pillWidth(candidate, height) / 2 + 2;
    scene.write(
      `×${place.count}`,
      { x, y: place.y - 7 * layout.scale },
      { size: 10, weight: 600, colour: theme.muted, anchor: 0 },
    );
  }
}

/** A small point ahead of a pill, so that a still picture shows which way it flies. */
function drawArrow(scene: Scene, from: Point, to: Point, candidate: number, height: number): void {
  const { scale } = scene.layout;
  const length = distance(from, to) || 1;
  const halfHeight = (height * scale) / 2;
  const rim = halfHeight + (scene.pillWidth(candidate, height) / 2 - halfHeight) * Math.abs((to.x - from.x) / length);
  const corner = (ahead: number, aside: number) => along(from, to, (rim + ahead * scale) / length, aside * scale);
  scene.path("polygon", [corner(1.5, -4), corner(7.5, 0), corner(1.5, 4)], { fill: candidateColour(candidate) });
}
