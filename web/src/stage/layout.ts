import type { Setup } from "../engine/methods.ts";
import type { Size } from "./look.ts";

export interface Point {
  x: number;
  y: number;
}

export interface Place extends Point {
  /** Where its words go, away from the traffic inside the ring. */
  side: "above" | "below" | "left" | "right";
}

export interface Layout {
  /** By seat. */
  places: Place[];
  /** Seats as they go round the ring: by group, with observers last. */
  order: number[];
  centre: Point;
  /** Of a server. */
  radius: number;
  /** Multiplies the sizes of words and lines: 1 on a laptop, more on a projector. */
  scale: number;
  /** Above nine servers, only the selected one has its words and messages drawn. */
  crowded: boolean;
  /** How many lines of words each server has room for. */
  lines: number;
  /** Half the width and height of the free space inside the ring. */
  hollow: Point;
}

/** A stage wider than this many heights has nothing at its sides. */
export const widestStage = 1.7;

const cache = new WeakMap<Setup, { key: string; layout: Layout }>();

export function layoutOf(setup: Setup, size: Size): Layout {
  const key = `${size.width} ${size.height}`;
  const known = cache.get(setup);
  if (known?.key === key) return known.layout;
  const layout = arrange(setup, size);
  cache.set(setup, { key, layout });
  return layout;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

/** Angles that divide an ellipse's outline evenly, clockwise from the top, and the outline's length. */
function spread(count: number, across: number, down: number): { angles: number[]; length: number } {
  const steps = 720;
  const lengths = [0];
  for (let step = 0; step < steps; step++) {
    const angle = ((step + 0.5) / steps) * 2 * Math.PI;
    lengths.push(lengths[step] + (Math.hypot(across * Math.cos(angle), down * Math.sin(angle)) * 2 * Math.PI) / steps);
  }
  const angleAt = (share: number) =>
    (lengths.findIndex((length) => length >= share * lengths[steps] - 1e-6) / steps) * 2 * Math.PI;
  return { angles: Array.from({ length: count }, (_, place) => angleAt(place / count)), length: lengths[steps] };
}

function arrange({ members, broken }: Setup, { width, height }: Size): Layout {
  const count = members.length;
  const rank = (seat: number) => (members[seat].observer ? Number.MAX_SAFE_INTEGER : members[seat].group);
  const order = members.map((_, seat) => seat).sort((a, b) => rank(a) - rank(b));
  const scale = clamp(Math.min(width / 720, height / 500), 0.82, 2.4);
  const { points, ...ring } = (count > 9 ? crowd : few)(count, width, height, scale, (broken ? 48 : 34) * scale);
  const places: Place[] = [];
  order.forEach((seat, place) => {
    places[seat] = points[place];
  });
  return { ...ring, places, order, scale, crowded: count > 9 };
}

function roomForLines(count: number, height: number, wide: boolean): number {
  if (wide) return height < 270 ? 1 : count <= 7 || height > 560 ? 3 : 2;
  return count > 6 ? 1 : height > 330 ? 3 : 2;
}

/** Up to nine servers, each with its words beside it. */
function few(count: number, width: number, height: number, scale: number, strip: number) {
  // A phone's stage above a lesson or a panel has no height for words, so they go to the sides there too.
  const squat = width <= 560 * scale && height < (count <= 6 ? 340 : 270) * scale;
  const wide = (squat || width > 560 * scale) && width > height * 1.25;
  const lines = roomForLines(count, height / scale, wide);
  const radius = clamp(
    Math.min(width, height) * (count <= 5 ? 0.066 : count <= 7 ? 0.054 : 0.046),
    count <= 7 ? 14 : 11,
    33 * scale,
  );
  const reach = radius + 14 * scale;
  // On a wide stage every server's words go to one side, which leaves the ring all the height.
  const words = wide ? 0 : lines * 15 * scale;
  const top = strip + reach + words + (wide ? 6 * scale : 0);
  const bottom = height - reach - words - 4;
  // With an even number, a half step round keeps the top and bottom flat, and the words apart.
  const turn = count % 2 === 0 ? -Math.PI / count : 0;
  const units = Array.from({ length: count }, (_, place) => {
    const angle = turn + (place * 2 * Math.PI) / count;
    return count === 1 ? { x: 0, y: 0 } : { x: Math.sin(angle), y: -Math.cos(angle) };
  });
  const highest = Math.min(0, ...units.map(({ y }) => y));
  const lowest = Math.max(0, ...units.map(({ y }) => y));
  const widest = Math.max(0.01, ...units.map(({ x }) => x));
  const roomAcross =
    Math.max(10, width / 2 - reach - (wide ? (lines === 1 ? 84 : squat ? 122 : 150) : 16) * scale) / widest;
  const down = Math.min(Math.max(10, bottom - top) / Math.max(0.01, lowest - highest), roomAcross * 1.3);
  const across = Math.min(roomAcross, down * (lines === 1 && wide ? 1.8 : 1.25), count === 2 ? 170 * scale : Infinity);
  const centre = { x: width / 2, y: (top + bottom) / 2 - ((lowest + highest) / 2) * down };
  const points = units.map(({ x, y }): Place => {
    const side = wide ? (x < -0.01 ? "left" : "right") : y < -0.4 ? "above" : "below";
    return { x: centre.x + x * across, y: centre.y + y * down, side };
  });
  return { points, centre, radius, lines, hollow: { x: across - reach, y: down - reach } };
}

/** More servers, on up to three staggered rings round a tally. */
function crowd(count: number, width: number, height: number, scale: number, strip: number) {
  const centre = { x: width / 2, y: (height + strip) / 2 };
  const roomDown = Math.max(30, height - centre.y - 10 * scale);
  const roomAcross = clamp(width / 2 - 10 * scale, 30, roomDown * 1.7);
  const fit = (rings: number) => {
    let radius = 24 * scale;
    const inset = () => radius * (1.5 + (rings - 1) * 2.5);
    const tight = () =>
      Math.min(roomAcross, roomDown) - inset() < Math.min(roomAcross, roomDown) * 0.55 ||
      spread(0, roomAcross - inset(), roomDown - inset()).length < Math.ceil(count / rings) * radius * 2.9;
    while (radius > 3 && tight()) radius *= 0.94;
    return { rings, radius, inset: inset() };
  };
  const { rings, radius, inset } = [1, 2, 3]
    .map(fit)
    .reduce((best, next) => (next.radius > best.radius * (next.rings === 2 ? 1.6 : 1.2) ? next : best));
  // Whole columns, or the last server would meet the first.
  const { angles } = spread(Math.ceil(count / rings) * rings, roomAcross - inset, roomDown - inset);
  const points = angles.slice(0, count).map((angle, place): Place => {
    const depth = radius * (1.5 + (place % rings) * 2.5);
    const y = -Math.cos(angle);
    return {
      x: centre.x + Math.sin(angle) * (roomAcross - depth),
      y: centre.y + y * (roomDown - depth),
      side: y < 0 ? "below" : "above",
    };
  });
  return { points, centre, radius, lines: 0, hollow: { x: roomAcross - inset - radius, y: roomDown - inset - radius } };
}
