import { candidateOf, type Server, statusOf } from "../events/world.ts";
import { clamp, type Point } from "./layout.ts";
import { candidateColour, inkOnCandidate } from "./look.ts";
import { fullTurn, type Scene } from "./scene.ts";

const top = -Math.PI / 2;
/** The count's arc leaves this much of a turn open, at the bottom. */
const opening = 0.22;
const crown = [
  [-0.82, 0],
  [-1, -0.95],
  [-0.45, -0.5],
  [0, -1.15],
  [0.45, -0.5],
  [1, -0.95],
  [0.82, 0],
];

export function drawServer(scene: Scene, server: Server): void {
  const { world, layout, look } = scene;
  const { theme } = look;
  const place = layout.places[server.seat];
  const { radius, scale } = layout;
  const member = world.setup.members[server.seat];
  const down = server.phase === "Down";
  const hue = candidateColour(candidateOf(world, server.vote));
  /** Marks round a server shrink with it. */
  const fine = clamp(radius / (30 * scale), 0.4, 1);

  if (server.seat === look.selected)
    scene.circle(place, radius + 15 * scale * fine, { fill: theme.accent, alpha: 0.16 });
  scene.circle(place, radius, { fill: down ? theme.surface : member.observer ? theme.background : hue });
  if (member.observer)
    scene.circle(place, radius - 2.5 * scale * fine, { stroke: down ? theme.line : hue, width: 5 * fine });
  if (down) scene.circle(place, radius, { stroke: theme.line, width: 1.5 });
  else if (server.state === "LOOKING") drawLooking(scene, server, fine);
  else if (server.state === "LEADING") drawCrown(scene, place, server.phase === "Serving", fine);

  const id = String(member.id);
  const size = Math.min(radius * 0.9, (radius * 2.5) / Math.max(2.2, id.length));
  const colour = down ? theme.muted : member.observer ? theme.ink : inkOnCandidate;
  if (size >= 6) scene.write(id, { x: place.x, y: place.y + size * 0.04 }, { size: size / scale, weight: 600, colour });
  if (statusOf(server) === "paused") drawPaused(scene, place);
}

function drawLooking(scene: Scene, server: Server, fine: number): void {
  const { time, layout, look } = scene;
  const { radius, scale, crowded } = layout;
  const place = layout.places[server.seat];
  const { timer } = server;
  const dash = (fullTurn * radius) / scale / (fine < 0.7 ? 8 : 16);
  scene.circle(place, radius, {
    stroke: look.theme.ink,
    width: 1.6 * Math.max(fine, 0.7),
    dashes: [dash * 0.55, dash * 0.45],
  });
  if (timer?.reason === "FinalizeWait" && !server.paused) {
    // It drains a pixel at a time, which spares the frames between.
    const steps = fullTurn * radius * (crowded ? 0.3 : 1);
    const gone = look.still ? 0 : Math.floor(clamp((time - timer.at) / timer.duration, 0, 1) * steps) / steps;
    scene.circle(
      place,
      radius,
      { stroke: look.theme.accent, width: 4.5 * fine },
      top + gone * fullTurn,
      top + fullTurn,
    );
  }
  // A large crowd has its tally in the middle.
  if (scene.world.servers.length <= 40 || server.seat === look.selected)
    drawCount(scene, server, radius + 9 * scale * fine, fine);
}

/** A segment for each voter, or each group, filled as far as they agree, and a mark at the quorum. */
function drawCount(scene: Scene, server: Server, radius: number, fine: number): void {
  const { world, layout, look } = scene;
  const { setup } = world;
  const place = layout.places[server.seat];
  const total = setup.groups || setup.members.reduce((voters, member) => voters + Number(!member.observer), 0);
  const have = Math.min(total, server.tally?.have ?? 0);
  const hue = candidateColour(candidateOf(world, server.tally?.mine));
  const angleAt = (count: number) => top + fullTurn * (1 - opening) * (count / total - 0.5);
  const arc = (from: number, to: number, stroke: string, gap: number) =>
    scene.circle(place, radius, { stroke, width: 5 * fine }, angleAt(from) + gap, angleAt(to) - gap);
  if (total <= 9) {
    for (let segment = 0; segment < total; segment++)
      arc(segment, segment + 1, segment < have ? hue : look.theme.line, 0.045);
  } else {
    if (have < total) arc(have, total, look.theme.line, 0);
    if (have > 0) arc(0, have, hue, 0);
  }
  const mark = angleAt(setup.quorum);
  const outwards = (pixels: number) => {
    const reach = radius + pixels * layout.scale * fine;
    return { x: place.x + Math.cos(mark) * reach, y: place.y + Math.sin(mark) * reach };
  };
  scene.line(outwards(-4), outwards(7), { stroke: look.theme.ink, width: 2 * Math.max(fine, 0.6) });
}

/** An outline for a leader that is elected, and solid once it is established. */
function drawCrown(scene: Scene, place: Point, established: boolean, fine: number): void {
  const { radius, scale } = scene.layout;
  const { ink, background } = scene.look.theme;
  const unit = Math.max(radius * 0.5, 7);
  const base = place.y - radius - 5 * scale * fine;
  const points = crown.map(([x, y]) => ({ x: place.x + x * unit, y: base + y * unit }));
  scene.path("polygon", points, { fill: established ? ink : background, stroke: ink, width: 1.6 });
  if (established) scene.circle(place, radius, { stroke: ink, width: 2.5 * fine });
}

function drawPaused(scene: Scene, place: Point): void {
  const { radius } = scene.layout;
  const { ink, background } = scene.look.theme;
  const badge = { x: place.x + radius * 0.72, y: place.y + radius * 0.72 };
  const size = Math.max(5, radius * 0.38);
  scene.circle(place, radius, { fill: background, alpha: 0.4 });
  scene.circle(badge, size, { fill: ink });
  for (const side of [-1, 1])
    scene.box({ x: badge.x + side * size * 0.27, y: badge.y }, size * 0.26, size, { fill: background }, 0);
}
