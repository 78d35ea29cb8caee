import { type FleEvent, noSeat } from "../../events/event.ts";
import { isCut } from "../../events/world.ts";
import type { Host } from "../../host.ts";
import { idsOf } from "../../words/describe.ts";
import { formatDuration, formatIds, formatTime } from "../../words/format.ts";

/** A Diagnosis event in words. The comment on watch.Diagnoser says what its fields hold. */
export interface Finding {
  title: string;
  cause: string;
  fix: string;
  /** Whether it will pass by itself. */
  passing: boolean;
  /** Actions that would help. */
  remedies: { label: string; action: string }[];
  /** When the next thing happens by itself, or 0. */
  next: number;
}

/** The servers whose return would help. */
function missedBy({ setup }: Host, event: FleEvent): number[] {
  const { reason, peer, index, server } = event;
  if (reason === "LeaderOutOfReach") return [peer];
  if (!["TooFewVoters", "TooFewGroups", "NoCandidate"].includes(reason)) return [];
  return setup.members.flatMap(({ observer, weight, group }, seat) => {
    const helps = !observer && weight > 0 && (reason !== "TooFewGroups" || group === index + 1);
    return helps && seat !== server && !event.hasSeat(seat) ? [seat] : [];
  });
}

function remediesFor(host: Host, event: FleEvent, missed: number[]): Finding["remedies"] {
  const { t, world } = host;
  const near = event.server === noSeat ? event.seats : [event.server];
  const apart = (seat: number) => near.some((other) => isCut(world, seat, other) || isCut(world, other, seat));
  const needing = {
    start: missed.filter((seat) => world.servers[seat].phase === "Down"),
    resume: missed.filter((seat) => world.servers[seat].paused),
    heal: missed.filter(apart),
  };
  return Object.entries(needing)
    .filter(([verb, seats]) => seats.length > 0 && host.canAct(verb))
    .map(([verb, seats]) => {
      const ids = seats.map((seat) => host.id(seat));
      const label = t(`diagnosis.remedy.${verb}`, { ids: idsOf(world, seats, t) });
      return { label, action: verb === "heal" ? verb : `${verb} ${formatIds(ids, " ", "-")}` };
    });
}

/** Which of a reason's wordings fits. */
function keyOf({ reason, peer, state, have, server, duration }: FleEvent): string {
  if (reason === "LeaderOutOfReach") return state === "LOOKING" ? reason : duration ? "awaitsUntil" : "awaits";
  if (reason !== "TooFewVoters" && reason !== "TooFewGroups") return reason;
  if (peer !== noSeat) return state === "LOOKING" ? "fewReports" : "fewFollowers";
  return have === 0 && server === noSeat && reason === "TooFewVoters" ? "nobody" : reason;
}

export function findingOf(host: Host, event: FleEvent): Finding {
  const { t, world, setup } = host;
  const { reason, have, need, duration } = event;
  const missed = missedBy(host, event);
  const leader = world.servers[event.peer];
  const values = {
    have,
    need,
    peer: host.id(event.peer),
    epoch: event.epoch,
    group: event.index + 1,
    lacking: need - have,
    ids: idsOf(world, event.seats, t) || "–",
    missed: idsOf(world, missed, t),
    count: missed.length,
    tally: t(setup.groups ? "diagnosis.groups" : "diagnosis.voters", { have, need }),
    time: formatTime(duration),
    initLimit: formatDuration(setup.initLimit * setup.tickTime),
    gone: t(`diagnosis.gone.${leader?.phase === "Down" ? "down" : leader?.paused ? "paused" : "cut"}`),
    stage: reason === "NotEstablished" ? t(`diagnosis.stage.${event.phase}`) : "",
  };
  const key = keyOf(event);
  const some = reason === "TooFewVoters" && values.lacking < missed.length ? "some" : "all";
  const bring = t(`diagnosis.bring.${reason === "TooFewGroups" ? "group" : some}`, values);
  const [title, cause, fix] = ["title", "cause", "fix"].map((part) =>
    t(`diagnosis.${key}.${part}`, { ...values, bring }),
  );
  const passing = ["Voting", "BackingOff", "NotEstablished"].includes(reason);
  return { title, cause, fix, passing, remedies: remediesFor(host, event, missed), next: duration };
}
