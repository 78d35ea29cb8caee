import { readingTime } from "../events/headline.ts";
import type { Server, World } from "../events/world.ts";
import { describeEvent, idsOf, type Wording } from "./describe.ts";
import { formatDuration } from "./format.ts";

/** The one line that tells the story at this moment: a note, the latest news, or else how things stand. */
export function captionAt(world: World, time: number, wording: Wording): string {
  const { headline, note } = world;
  const news = headline && world.pace.age(headline.at, time) < readingTime ? headline : undefined;
  // A server may change its vote again before the last change has been read.
  const latest =
    (news?.kind === "Verdict" && news.reason !== "CancelsWait" && world.servers[news.server].adoption) || news;
  const told = news?.kind === "Violation" ? news : (note ?? latest ?? world.violations.at(-1));
  return told ? describeEvent(world, told, wording) : standing(world, wording);
}

function standing(world: World, wording: Wording): string {
  const { t } = wording;
  const id = (server: Server) => world.setup.members[server.seat].id;
  const ids = (servers: Server[]) =>
    idsOf(
      world,
      servers.map(({ seat }) => seat),
      t,
    );
  const up = world.servers.filter(({ phase }) => phase !== "Down");
  if (up.length === 0) return world.servers.length === 0 ? "" : t("core.standing.allDown");

  const leaders = up.filter(({ state }) => state === "LEADING");
  const looking = up.filter(({ state, paused }) => state === "LOOKING" && !paused);
  if (leaders.length > 1) return t("core.standing.twoLeaders", { ids: ids(leaders) });

  const waiting = looking.find(({ timer }) => timer?.reason === "FinalizeWait");
  if (waiting?.vote && waiting.timer) {
    return t("core.standing.waiting", { leader: waiting.vote.leader, time: formatDuration(waiting.timer.duration) });
  }
  const [leader] = leaders;
  if (leader && world.service.leader === leader.seat) {
    const values = { id: id(leader), epoch: leader.disk.currentEpoch, ids: ids(looking), count: looking.length };
    return t(looking.length > 0 ? "core.standing.someLooking" : "core.standing.led", values);
  }
  if (leader?.paused) return t("core.standing.leaderPaused", { id: id(leader) });
  // One that has only just been established has not served yet.
  if (leader?.phase === "Serving" && world.service.since > (leader.cause?.at ?? 0))
    return t("core.standing.leaderAlone", { id: id(leader) });
  if (leader) return t("core.standing.elected", { id: id(leader) });

  const { diagnosis } = world;
  if (diagnosis && diagnosis.peer < 0 && ["TooFewVoters", "TooFewGroups", "NoCandidate"].includes(diagnosis.reason))
    return describeEvent(world, diagnosis, wording);
  const best = looking
    .map(({ tally }) => tally)
    .reduce((a, b) => (b && b.mine.leader >= 0 && b.have > (a?.have ?? 0) ? b : a), undefined);
  if (!best) return t(looking.length > 0 ? "core.standing.looking" : "core.standing.leaderless");
  if (best.have === 1 && best.need > 1 && !world.setup.groups && looking.length > 1) return t("core.standing.looking");
  return t(world.setup.groups ? "core.standing.groups" : "core.standing.votes", {
    leader: best.mine.leader,
    have: best.have,
    need: best.need,
  });
}
