import { candidateOf } from "../events/world.ts";
import { serviceText } from "../words/describe.ts";
import { candidateColour } from "./look.ts";
import type { Scene } from "./scene.ts";

/** The strip that says whether clients can write, and the warning on a run that is not ZooKeeper's. */
export function drawStrip(scene: Scene): void {
  const { world, time, size, layout, look } = scene;
  const { scale } = layout;
  const { theme } = look;
  const { broken } = world.setup;
  if (broken) {
    const text = look.t("core.stage.broken", { rule: broken });
    const place = { x: size.width / 2, y: 12 * scale };
    scene.box(place, scene.measure(text, 12, 700) + 24 * scale, 20 * scale, { fill: theme.bad });
    scene.write(text, place, { size: 12, weight: 700, colour: theme.dark ? "#000" : "#fff" });
  }
  if (!look.service) return;
  const up = world.service.leader >= 0;
  const colour = up ? theme.good : theme.bad;
  const text = serviceText(world, time, look.t);
  // The count is measured as a fixed text, so that the strip stands still while it runs.
  const x = Math.round((size.width - scene.measure(text.replace(/[\d.]+ m?s/, "000 ms"), 13, 500)) / 2 + 8 * scale);
  const y = Math.round((broken ? 34 : 17) * scale);
  scene.circle({ x: x - 11 * scale, y }, 3.75 * scale, { fill: up ? colour : undefined, stroke: colour, width: 1.75 });
  scene.write(text, { x, y: y + 0.5 }, { size: 13, weight: 500, colour, anchor: 0 });
}

/** In a crowd: how many servers vote for each candidate, as bars in the middle of the ring. */
export function drawTally(scene: Scene): void {
  const { world, layout, look } = scene;
  const { theme, t } = look;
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
  const rowAt = (row: number) => centre.y - height / 2 + leading * (row + 1.5);
  scene.box(centre, width + 20 * scale, height + 10 * scale, { fill: theme.background, alpha: 0.92 }, 10 * scale);

  const voteWidth = scene.pillWidth(members.length - 1, 17);
  const left = centre.x - width / 2 + voteWidth + 6 * scale;
  const span = Math.max(1, centre.x + width / 2 - 28 * scale - left);
  const perVote = span / members.filter((member) => !member.observer).length;
  rows.forEach(([candidate, count], row) => {
    const y = rowAt(row);
    scene.pill({ x: centre.x - width / 2 + voteWidth / 2, y }, candidate, 17);
    scene.box({ x: left + span / 2, y }, span, 10 * scale, { fill: theme.surface }, 2);
    scene.box(
      { x: left + (count * perVote) / 2, y },
      count * perVote,
      10 * scale,
      { fill: candidateColour(candidate) },
      2,
    );
    scene.write(String(count), { x: centre.x + width / 2, y }, { size: 13, weight: 600, colour: theme.ink, anchor: 1 });
  });
  const note = { size: 12, colour: theme.muted };
  if (hidden) scene.write(t("core.stage.others", { count: hidden }), { x: centre.x, y: rowAt(rows.length) }, note);
  // With groups, no number of votes is the quorum.
  const x = groups ? centre.x : left + quorum * perVote;
  scene.write(groups ? t("core.stage.tally") : t("core.stage.quorum", { need: quorum }), { x, y: rowAt(-1) }, note);
  if (!groups) scene.line({ x, y: rowAt(-0.5) }, { x, y: rowAt(rows.length - 0.5) }, { stroke: theme.ink, width: 1.5 });
}
