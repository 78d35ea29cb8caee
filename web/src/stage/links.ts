import { isCut, type Server } from "../events/world.ts";
import { formatDuration } from "../words/format.ts";
import { candidateColour } from "./look.ts";
import { along, distance, type Scene } from "./scene.ts";

export function drawLinks(scene: Scene): void {
  const { world, layout, look } = scene;
  const count = world.servers.length;
  const shown = layout.crowded ? world.servers.filter(({ seat }) => seat === look.selected) : world.servers;
  for (const { seat } of shown) {
    for (let peer = layout.crowded ? 0 : seat + 1; peer < count; peer++) if (peer !== seat) drawLink(scene, seat, peer);
  }
  for (const server of world.servers) drawTether(scene, server);
  for (const { seat, cuts } of shown) for (const peer of cuts?.seats ?? []) drawGap(scene, seat, peer);
  if (layout.crowded) drawDivides(scene);
}

function drawLink(scene: Scene, a: number, b: number): void {
  const { world, layout, look } = scene;
  const { theme } = look;
  const { servers } = world;
  const connected = servers[a].connections.election[b] && servers[b].connections.election[a];
  if (connected || !layout.crowded)
    scene.line(layout.places[a], layout.places[b], { stroke: connected ? theme.line : theme.surface, width: 1.25 });
  const latency = servers[a].latencies[b] ?? servers[b].latencies[a];
  if (!latency || latency.duration === world.latency || layout.crowded) return;
  const middle = along(layout.places[a], layout.places[b], isCut(world, a, b) ? 0.68 : 0.5, -9 * layout.scale);
  const text = formatDuration(latency.duration);
  scene.box(middle, scene.measure(text, 11) + 8, 15 * layout.scale, { fill: theme.background });
  scene.write(text, middle, { size: 11, colour: theme.muted });
}

function drawTether(scene: Scene, { seat, leader, phase, state, paused }: Server): void {
  const { places, crowded } = scene.layout;
  if (leader < 0 || leader === seat) return;
  const joined = phase === "Serving";
  scene.line(places[seat], places[leader], {
    stroke: candidateColour(leader),
    width: crowded ? 1 : state === "OBSERVING" || !joined ? 2 : 3.5,
    dashes: joined ? undefined : [6, 5],
    alpha: paused || crowded ? 0.6 : 1,
  });
}

/** One direction of a cut link: a gap, and a bar on the sender's side. */
function drawGap(scene: Scene, sender: number, receiver: number): void {
  const { layout, look } = scene;
  const [from, to] = [layout.places[sender], layout.places[receiver]];
  const edge = 0.5 - (6 * layout.scale) / (distance(from, to) || 1);
  const half = 7 * layout.scale;
  scene.line(along(from, to, edge), along(from, to, 0.5), { stroke: look.theme.background, width: 6 });
  scene.line(along(from, to, edge, -half), along(from, to, edge, half), { stroke: look.theme.bad, width: 2 });
}

/** In a crowd, a partition shows as a bar between neighbours that cannot reach each other. */
function drawDivides(scene: Scene): void {
  const { world, layout, look } = scene;
  const { centre, hollow, places, order, radius } = layout;
  order.forEach((seat, place) => {
    const next = order[(place + 1) % order.length];
    if (!isCut(world, seat, next) && !isCut(world, next, seat)) return;
    const between = along(places[seat], places[next], 0.5);
    // Square to the ring, which is an ellipse.
    const outwards = {
      x: between.x + (between.x - centre.x) / hollow.x ** 2,
      y: between.y + (between.y - centre.y) / hollow.y ** 2,
    };
    const half = (radius * (order.length > 40 ? 3.5 : 1.5)) / distance(between, outwards);
    scene.line(along(between, outwards, -half), along(between, outwards, half), { stroke: look.theme.bad, width: 3 });
  });
}
