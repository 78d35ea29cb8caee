import type { World } from "../events/world.ts";
import { placeFlights } from "./flights.ts";
import { clamp, type Layout, type Point } from "./layout.ts";
import type { Look } from "./look.ts";
import { along, distance } from "./scene.ts";

/** What the reader can act on. A vote is known by the seq of its Sent event. */
export type Target =
  | { kind: "server"; seat: number }
  | { kind: "link"; from: number; to: number }
  | { kind: "vote"; sent: number }
  | { kind: "network" };

/** The vote or link that is within `reach` of a point. Servers have buttons of their own. */
export function targetAt(
  point: Point,
  reach: number,
  world: World,
  time: number,
  layout: Layout,
  look: Look,
): Target | undefined {
  let best: Target | undefined;
  let nearest = reach + 10 * layout.scale;
  const consider = (place: Point, target: Target) => {
    if (distance(point, place) >= nearest) return;
    nearest = distance(point, place);
    best = target;
  };
  for (const place of placeFlights(world, time, layout, look)) {
    if (place.flight.sent.message === "Notification") consider(place, { kind: "vote", sent: place.flight.sent.seq });
  }
  if (best) return best;
  nearest = reach;
  layout.places.forEach((a, from) => {
    layout.places.forEach((b, to) => {
      if (from >= to || (layout.crowded && from !== look.selected && to !== look.selected)) return;
      const share = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / distance(a, b) ** 2;
      consider(along(a, b, clamp(share, 0, 1)), { kind: "link", from, to });
    });
  });
  return best;
}

/** The seats on either side of the line through two points, unless they are all on one. */
export function sidesOf(layout: Layout, a: Point, b: Point): number[][] | undefined {
  const sides: number[][] = [[], []];
  layout.places.forEach(({ x, y }, seat) => {
    sides[Number((b.x - a.x) * (y - a.y) > (b.y - a.y) * (x - a.x))].push(seat);
  });
  return sides.every((side) => side.length > 0) ? sides.sort((one, other) => one[0] - other[0]) : undefined;
}
