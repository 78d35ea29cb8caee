import { candidateOf, type Server, statusOf } from "../events/world.ts";
import { clamp, type Point } from "./layout.ts";
import { candidateColour, inkOnCandidate } from "./look.ts";
import { box, disc, fullTurn, ring, type Scene, setFont, stroke, write } from "./scene.ts";

const top = -Math.PI / 2;
/** The count's arc leaves this much of a turn open, at the bottom. */
const opening = 0.22;

export function drawServer(scene: Scene, server: Server): void {
  const { pen, world, layout, look } = scene;
  const { theme } = look;
  const place = layout.places[server.seat];
  const { radius, scale } = layout;
  const member = world.setup.members[server.seat];
  const down = server.phase === "Down";
  const hue = candidateColour(candidateOf(world, server.vote));
  /** Marks round a server shrink with it. */
  const fine = clamp(radius / (30 * scale), 0.4, 1);

  if (server.seat === look.selected) {
    pen.globalAlpha = 0.16;
    disc(scene, place, radius + 16 * scale * fine, theme.accent);
    pen.globalAlpha = 1;
  }
  disc(scene, place, radius, down ? theme.surface : member.observer ? theme.background : hue);
  if (member.observer) ring(scene, place, radius - 2.5 * scale * fine, down ? theme.line : hue, 5 * fine);
  if (down) ring(scene, place, radius, theme.line, 1.5);
  else if (server.state === "LOOKING") drawLooking(scene, server, fine);
  else if (server.state === "LEADING") drawCrown(scene, place, server.phase === "Serving", fine);

  const id = String(member.id);
  const size = Math.min(radius * 0.9, (radius * 2.5) / Math.max(2.2, id.length));
  if (size >= 6) {
    setFont(scene, size / scale, 600);
    write(scene, id, place.x, place.y + size * 0.04, down ? theme.muted : member.observer ? theme.ink : inkOnCandidate);
  }
  if (statusOf(server) === "paused") drawPaused(scene, place);
}

function drawLooking(scene: Scene, server: Server, fine: number): void {
  const { pen, time, layout, look } = scene;
  const place = layout.places[server.seat];
  const { timer } = server;
  const dash = (fullTurn * layout.radius) / layout.scale / (fine < 0.7 ? 8 : 16);
  ring(scene, place, layout.radius, look.theme.ink, 1.6 * Math.max(fine, 0.7), [dash * 0.55, dash * 0.45]);
  if (timer?.reason === "FinalizeWait" && !server.paused) {
    const left = look.still ? 1 : clamp(1 - (time - timer.at) / timer.duration, 0, 1);
    pen.beginPath();
    pen.arc(place.x, place.y, layout.radius, top + (1 - left) * fullTurn, top + fullTurn);
    stroke(scene, look.theme.accent, 4.5 * fine);
  }
  drawCount(scene, server, layout.radius + 9 * layout.scale * fine, fine);
}

/** A segment for each voter, or each group, filled as far as they agree, and a mark at the quorum. */
function drawCount(scene: Scene, server: Server, radius: number, fine: number): void {
  const { pen, world, layout, look } = scene;
  const { setup } = world;
  const { x, y } = layout.places[server.seat];
  const total = setup.groups || setup.members.reduce((voters, member) => voters + Number(!member.observer), 0);
  const have = Math.min(total, server.tally?.have ?? 0);
  const hue = candidateColour(candidateOf(world, server.tally?.mine));
  const angleAt = (count: number) => top + fullTurn * (1 - opening) * (count / total - 0.5);
  const arc = (from: number, to: number, colour: string, gap: number) => {
    pen.beginPath();
    pen.arc(x, y, radius, angleAt(from) + gap, angleAt(to) - gap);
    stroke(scene, colour, 5 * fine);
  };
  if (total <= 9) {
    for (let segment = 0; segment < total; segment++)
      arc(segment, segment + 1, segment < have ? hue : look.theme.line, 0.045);
  } else {
    if (have < total) arc(have, total, look.theme.line, 0);
    if (have > 0) arc(0, have, hue, 0);
  }
  const mark = angleAt(setup.quorum);
  pen.beginPath();
  for (const reach of [-4, 7]) {
    const out = radius + reach * layout.scale * fine;
    pen.lineTo(x + Math.cos(mark) * out, y + Math.sin(mark) * out);
  }
  stroke(scene, look.theme.ink, 2 * Math.max(fine, 0.6));
}

/** An outline for a leader that is elected, and solid once it is established. */
function drawCrown(scene: Scene, place: Point, established: boolean, fine: number): void {
  const { pen, layout, look } = scene;
  const unit = Math.max(layout.radius * 0.5, 7);
  const base = place.y - layout.radius - 3 * layout.scale * fine;
  const outline = [
    [-0.82, 0],
    [-1, -0.95],
    [-0.45, -0.5],
    [0, -1.15],
    [0.45, -0.5],
    [1, -0.95],
    [0.82, 0],
  ];
  pen.beginPath();
  for (const [x, y] of outline) pen.lineTo(place.x + x * unit, base + y * unit);
  pen.closePath();
  pen.fillStyle = established ? look.theme.ink : look.theme.background;
  pen.fill();
  pen.lineJoin = "round";
  stroke(scene, look.theme.ink, 1.6);
  if (established) ring(scene, place, layout.radius, look.theme.ink, 2.5 * fine);
}

function drawPaused(scene: Scene, place: Point): void {
  const { pen, layout, look } = scene;
  const { radius } = layout;
  pen.globalAlpha = 0.45;
  disc(scene, place, radius, look.theme.background);
  pen.globalAlpha = 1;
  const badge = { x: place.x + radius * 0.72, y: place.y + radius * 0.72 };
  const size = Math.max(5, radius * 0.38);
  disc(scene, badge, size, look.theme.ink);
  for (const side of [-1, 1])
    box(scene, { x: badge.x + side * size * 0.27, y: badge.y }, size * 0.26, size, look.theme.background, 0);
}
