import { candidateOf, type Server, statusOf } from "../events/world.ts";
import { verdictWord } from "../words/describe.ts";
import { formatDuration, formatZxid } from "../words/format.ts";
import { clamp } from "./layout.ts";
import type { Scene } from "./scene.ts";

/** Seconds for which an arrival's verdict stays. */
const verdictTime = 1.3;
const longestName = 18;

interface Line {
  text: string;
  colour: string;
  size: number;
  weight: number;
  /** A seat, to be shown as a vote after the text. */
  candidate?: number;
}

/** The words beside a server: its state and vote, its disk, and what it is doing. */
export function drawLabel(scene: Scene, server: Server): void {
  const { size, layout, look } = scene;
  const { scale, radius } = layout;
  const place = layout.places[server.seat];
  const [state, disk, news] = [stateLine(scene, server), diskLine(scene, server), newsLine(scene, server)];
  const room = layout.lines || 3;
  const lines = room === 3 ? [state, disk, news] : room === 2 ? [state, news ?? disk] : [state];
  const leading = (place.side === "left" || place.side === "right" ? 18 : 15) * scale;
  const reach = radius + (layout.crowded || room === 1 ? 11 : 19) * scale;
  // Links leave the top server downwards on both sides, so its words sit higher.
  const lift = room === 1 ? 0 : place.x === layout.centre.x && place.y < layout.centre.y ? 1.3 : 0.6;
  const firstLine = {
    above: place.y - reach - leading * (lines.length - 0.6),
    below: place.y + reach - (layout.crowded ? 0 : 4 * scale),
    left: place.y - leading * lift,
    right: place.y - leading * lift,
  }[place.side];
  // Above a server, the line that comes and goes is the furthest from it.
  if (place.side === "above" && room === 3) lines.unshift(lines.pop());

  lines.forEach((line, row) => {
    if (!line) return;
    const textWidth = scene.measure(line.text, line.size, line.weight);
    const voteWidth = line.candidate === undefined ? 0 : scene.pillWidth(line.candidate, 16);
    const width = textWidth + (voteWidth && voteWidth + 5 * scale);
    const wanted = {
      left: place.x - reach - width,
      right: place.x + reach,
      above: place.x - width / 2,
      below: place.x - width / 2,
    };
    const left = Math.round(clamp(wanted[place.side], 3, size.width - width - 3));
    const y = Math.round(firstLine + row * leading);
    if (place.side === "above" || place.side === "below")
      scene.box({ x: left + width / 2, y }, width + 6, leading, { fill: look.theme.background }, 4);
    scene.write(line.text, { x: left, y }, { ...line, anchor: 0 });
    if (line.candidate !== undefined) scene.pill({ x: left + width - voteWidth / 2, y: y - 0.5 }, line.candidate, 16);
  });
}

function stateLine({ world, look, layout }: Scene, server: Server): Line {
  const down = server.phase === "Down";
  const candidate = candidateOf(world, server.vote);
  return {
    text: down ? look.t("core.state.down") : server.state,
    colour: down ? look.theme.muted : look.theme.ink,
    size: layout.lines === 1 ? 11 : 13,
    weight: 600,
    candidate: candidate < 0 || server.state === "LEADING" || layout.lines === 1 ? undefined : candidate,
  };
}

function diskLine({ world, look, layout }: Scene, { seat, disk }: Server): Line {
  const { name, weight, observer } = world.setup.members[seat];
  const beside = ["left", "right"].includes(layout.places[seat].side);
  const zxid = formatZxid(disk.zxid, look.zxids);
  const data = look.t("core.stage.disk", { epoch: disk.currentEpoch, zxid });
  const label = [...name].length > longestName ? `${[...name].slice(0, longestName - 1).join("")}…` : name;
  const weighs = weight !== 1 && !observer && world.setup.groups > 0 ? look.t("core.stage.weight", { weight }) : "";
  const extra = [label, weighs].filter(Boolean).join(" · ");
  // There is room for a name, or for both numbers.
  const text = extra ? `${extra} · ${zxid}` : beside || look.zxids === "decimal" ? data : zxid;
  return { text, colour: look.theme.muted, size: 12, weight: 400 };
}

function newsLine({ world, time, look }: Scene, server: Server): Line | undefined {
  const { t, theme } = look;
  const line = (text: string, colour = theme.muted, weight = 400) => ({ text, colour, size: 12, weight });
  const fresh = (at: number) => world.pace.age(at, time) < verdictTime;
  const { adoption, verdict, timer, inbox, tally } = server;
  const status = statusOf(server);
  if (status === "paused") return line(t("core.state.paused"), theme.warn, 600);
  if (status === "elected" || status === "joining") return line(t(`core.state.${status}`));
  if (status !== "looking") return undefined;
  if (adoption && fresh(adoption.at)) return line(verdictWord(adoption, t), theme.accent, 600);
  if (verdict && fresh(verdict.at) && verdictWord(verdict, t)) return line(verdictWord(verdict, t));
  if (server.slowness > 0 && inbox.length > 0) return line(t("core.stage.inbox", { count: inbox.length }), theme.warn);
  if (timer?.reason === "FinalizeWait")
    return line(t("core.stage.waits", { time: formatDuration(timer.duration) }), theme.ink);
  if (!tally) return undefined;
  // A newcomer counts reports of a leader that it does not vote for.
  const other = tally.mine.leader >= 0 && tally.mine.leader !== server.vote?.leader;
  const key = other ? "core.stage.votesForOther" : world.setup.groups ? "core.stage.groups" : "core.stage.votes";
  return line(t(key, { have: tally.have, need: tally.need, leader: tally.mine.leader }));
}
