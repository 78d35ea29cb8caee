import { flightTime, isCut, statusOf } from "../events/world.ts";
import { formatDuration } from "../words/format.ts";
import { candidateColour } from "./look.ts";
import { along, box, distance, line, type Scene, setFont, stroke, write } from "./scene.ts";

/** Groups, as shaded regions under their members. */
export function drawGroups(scene: Scene): void {
  const { pen, world, layout, look } = scene;
  const { members } = world.setup;
  for (const group of new Set(members.map((member) => member.group))) {
    if (group === 0) continue;
    const places = layout.order.filter((seat) => members[seat].group === group).map((seat) => layout.places[seat]);
    const reach = layout.crowded ? layout.radius * 1.4 : layout.radius * 1.48;
    pen.beginPath();
    pen.moveTo(places[0].x - 0.01, places[0].y);
    for (const { x, y } of places) pen.lineTo(x, y);
    pen.lineCap = pen.lineJoin = "round";
    pen.globalAlpha = 0.45;
    stroke(scene, look.theme.muted, (2 * reach) / layout.scale + 2);
    pen.globalAlpha = 1;
    stroke(scene, look.theme.surface, (2 * reach) / layout.scale);
    pen.lineCap = "butt";
  }
}

/** Each group's name, on the inner edge of its region. */
export function drawGroupNames(scene: Scene): void {
  const { pen, world, layout, look } = scene;
  const { members } = world.setup;
  const groups = new Set(members.map((member) => member.group).filter(Boolean));
  if (groups.size > 9) return;
  setFont(scene, 11, 600);
  for (const group of groups) {
    const seats = layout.order.filter((seat) => members[seat].group === group);
    const middle = (seats.length - 1) / 2;
    const anchor = along(layout.places[seats[Math.floor(middle)]], layout.places[seats[Math.ceil(middle)]], 0.5);
    const text = look.t("core.stage.group", { group });
    const width = pen.measureText(text).width + 12 * layout.scale;
    const way = distance(anchor, layout.centre) || 1;
    const clear = layout.radius * 1.48 + (width / 2) * Math.abs((anchor.x - layout.centre.x) / way) + 6 * layout.scale;
    const place = along(anchor, layout.centre, Math.min(0.8, clear / way));
    box(scene, place, width, 17 * layout.scale, look.theme.surface);
    write(scene, text, place.x, place.y, look.theme.muted);
  }
}

export function drawLinks(scene: Scene): void {
  const { world, layout, look } = scene;
  const count = world.servers.length;
  for (let a = 0; a < count; a++) {
    if (layout.crowded && a !== look.selected) continue;
    for (let b = layout.crowded ? 0 : a + 1; b < count; b++) if (a !== b) drawLink(scene, a, b);
  }
  for (const server of world.servers) {
    if (server.leader < 0 || server.leader === server.seat) continue;
    const [from, to] = [layout.places[server.seat], layout.places[server.leader]];
    const joined = server.phase === "Serving";
    const width = layout.crowded ? 1 : server.state === "OBSERVING" || !joined ? 2 : 3.5;
    scene.pen.globalAlpha = statusOf(server) === "paused" || layout.crowded ? 0.5 : 1;
    line(scene, from, to, candidateColour(server.leader), width, joined ? undefined : [6, 5]);
  }
  scene.pen.globalAlpha = 1;
  for (const { seat, cuts } of world.servers) {
    if (!cuts || (layout.crowded && seat !== look.selected)) continue;
    for (const peer of cuts.seats) drawGap(scene, seat, peer);
  }
  if (layout.crowded) drawDivides(scene);
}

function drawLink(scene: Scene, a: number, b: number): void {
  const { world, time, layout, look } = scene;
  const { theme } = look;
  const [from, to] = [layout.places[a], layout.places[b]];
  const connected = world.servers[a].connections.election[b] && world.servers[b].connections.election[a];
  line(scene, from, to, connected ? theme.line : theme.surface, 1.25);
  for (const [caller, callee] of connected || look.still
    ? []
    : [
        [a, b],
        [b, a],
      ]) {
    const dial = world.servers[caller].dials.election[callee];
    if (!dial) continue;
    const share = Math.min(
      (time - dial.at) / (2 * flightTime(world, caller, callee)),
      isCut(world, caller, callee) ? 0.5 : 1,
    );
    const start = layout.places[caller];
    line(scene, start, along(start, layout.places[callee], share), theme.line, 1.25);
  }
  const latency = world.servers[a].latencies[b] ?? world.servers[b].latencies[a];
  if (latency && latency.duration !== world.latency && !layout.crowded) {
    const middle = along(from, to, 0.5);
    const text = formatDuration(latency.duration);
    setFont(scene, 11);
    box(scene, middle, scene.pen.measureText(text).width + 8, 15 * layout.scale, theme.background);
    write(scene, text, middle.x, middle.y, theme.muted);
  }
}

/** One direction of a cut link: a gap, and a bar on the sender's side. */
function drawGap(scene: Scene, sender: number, receiver: number): void {
  const { layout, look } = scene;
  const [from, to] = [layout.places[sender], layout.places[receiver]];
  const edge = 0.5 - (6 * layout.scale) / (distance(from, to) || 1);
  line(scene, along(from, to, edge), along(from, to, 0.5), look.theme.background, 6);
  line(scene, along(from, to, edge, -7 * layout.scale), along(from, to, edge, 7 * layout.scale), look.theme.bad, 2);
}

/** In a crowd, a partition shows as a bar between neighbours that cannot reach each other. */
function drawDivides(scene: Scene): void {
  const { world, layout, look } = scene;
  layout.order.forEach((seat, place) => {
    const next = layout.order[(place + 1) % layout.order.length];
    if (!isCut(world, seat, next) && !isCut(world, next, seat)) return;
    const [from, to] = [layout.places[seat], layout.places[next]];
    line(
      scene,
      along(from, to, 0.5, -layout.radius * 1.6),
      along(from, to, 0.5, layout.radius * 1.6),
      look.theme.bad,
      2.5,
    );
  });
}
