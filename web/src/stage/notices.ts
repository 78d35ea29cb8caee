import { candidateOf } from "../events/world.ts";
import { serviceText } from "../words/describe.ts";
import { candidateColour } from "./look.ts";
import { box, disc, line, pill, pillWidth, ring, type Scene, setFont, write } from "./scene.ts";

/** The strip that says whether clients can write, and the warning on a run that is not ZooKeeper's. */
export function drawStrip(scene: Scene): void {
  const { pen, world, time, size, layout, look } = scene;
  const { scale } = layout;
  const { theme } = look;
  let y = 17 * scale;
  if (world.setup.broken) {
    const text = look.t("core.stage.broken", { rule: world.setup.broken });
    setFont(scene, 12, 700);
    box(scene, { x: size.width / 2, y: 10 * scale }, pen.measureText(text).width + 24 * scale, 20 * scale, theme.bad);
    write(scene, text, size.width / 2, 10.5 * scale, theme.background);
    y += 15 * scale;
  }
  if (!look.service) return;
  const up = world.service.leader >= 0;
  const text = serviceText(world, time, look.t);
  setFont(scene, 13, 500);
  // Every digit is measured as a 0, so that the strip stands still while it counts.
  const left = Math.round((size.width - pen.measureText(text.replace(/[\d.]+ m?s/, "000 ms")).width) / 2 + 8 * scale);
  const dot = { x: left - 11 * scale, y };
  if (up) disc(scene, dot, 4.5 * scale, theme.good);
  else ring(scene, dot, 3.75 * scale, theme.bad, 1.75);
  write(scene, text, left, y + 0.5, up ? theme.good : theme.bad, "left");
}

/** In a crowd: how many servers vote for each candidate, as bars in the middle of the ring. */
export function drawTally(scene: Scene): void {
  const { pen, world, layout, look } = scene;
  const { centre, scale, hollow } = layout;
  const { members, groups, quorum } = world.setup;
  const counts = new Map<number, number>();
  for (const server of world.servers) {
    const candidate = members[server.seat].observer ? -1 : candidateOf(world, server.vote);
    if (candidate >= 0) counts.set(candidate, (counts.get(candidate) ?? 0) + 1);
  }
  if (counts.size === 0) return;
  const leading = 23 * scale;
  const room = Math.max(1, Math.min(5, Math.floor((hollow.y * 1.3) / leading) - 2));
  const rows = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0]).slice(0, room);
  const width = Math.min(hollow.x * 1.4, 240 * scale);
  const hidden = counts.size - rows.length;
  const height = (rows.length + (hidden ? 2 : 1)) * leading;
  const first = centre.y - height / 2 + leading * 1.5;
  pen.globalAlpha = 0.92;
  box(scene, centre, width + 20 * scale, height + 10 * scale, look.theme.background, 10 * scale);
  pen.globalAlpha = 1;

  const voteWidth = pillWidth(scene, members.length - 1, 17);
  const left = centre.x - width / 2 + voteWidth + 6 * scale;
  const span = centre.x + width / 2 - 28 * scale - left;
  const perVote = span / members.filter((member) => !member.observer).length;
  rows.forEach(([candidate, count], row) => {
    const y = first + row * leading;
    pill(scene, { x: centre.x - width / 2 + voteWidth / 2, y }, candidate, 17);
    box(scene, { x: left + span / 2, y }, span, 10 * scale, look.theme.surface, 2);
    box(scene, { x: left + (count * perVote) / 2, y }, count * perVote, 10 * scale, candidateColour(candidate), 2);
    setFont(scene, 13, 600);
    write(scene, String(count), centre.x + width / 2, y, look.theme.ink, "right");
  });
  setFont(scene, 12);
  if (hidden)
    write(
      scene,
      look.t("core.stage.others", { count: hidden }),
      centre.x,
      first + rows.length * leading,
      look.theme.muted,
    );
  write(
    scene,
    groups ? look.t("core.stage.tally") : look.t("core.stage.quorum", { need: quorum }),
    groups ? centre.x : left + quorum * perVote,
    first - leading,
    look.theme.muted,
  );
  if (groups) return;
  const x = left + quorum * perVote;
  line(scene, { x, y: first - leading / 2 }, { x, y: first + (rows.length - 0.5) * leading }, look.theme.ink, 1.5);
}
