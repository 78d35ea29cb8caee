import { type FleEvent, type Kind, noSeat } from "../../events/event.ts";
import type { EventStore } from "../../events/store.ts";
import { type EventList, listOf } from "../panel/event-list.ts";
import { verdictOn } from "../panel/selection.ts";

function listOfKinds(store: EventStore, kinds: readonly Kind[], seat: number): EventList {
  const keeps = (seq: number) => (seat === noSeat || store.serverOf(seq) === seat) && kinds.includes(store.kindOf(seq));
  return listOf(store, `${kinds} ${seat}`, keeps);
}

const decisionKinds: readonly Kind[] = ["Verdict", "Looking", "Silence", "Settled"];

/** Every turn of one server's election, or with -1 of all. */
export function decisionsOf(store: EventStore, seat: number): EventList {
  return listOfKinds(store, decisionKinds, seat);
}

/** The events that gave a server a new vote. */
export function votesOf(store: EventStore, seat: number): EventList {
  return listOfKinds(store, ["Looking", "Proposed", "Settled"], seat);
}

/** The verdict behind a Proposed or Settled event, or else that event. */
export function verdictBehind(store: EventStore, event: FleEvent): FleEvent {
  const [seq] = decisionsOf(store, event.server).before(event.seq, 1);
  const verdict = seq === undefined ? undefined : store.get(seq);
  return verdict?.kind === "Verdict" && verdict.reason === event.reason ? verdict : event;
}

/** The last time before `cursor` that any server took up a vote, or began with its own. */
export function lastChangeOfVote(store: EventStore, cursor: number): FleEvent | undefined {
  const [seq] = listOfKinds(store, ["Looking", "Proposed"], noSeat).before(cursor, 1);
  if (seq === undefined) return undefined;
  return store.kindOf(seq) === "Looking" ? store.get(seq) : verdictBehind(store, store.get(seq));
}

/** A server's last decision before `cursor`. Its own vote follows each change of mind at once, and would hide it. */
export function lastDecision(store: EventStore, seat: number, cursor: number): FleEvent | undefined {
  const recent = decisionsOf(store, seat)
    .before(cursor, 4)
    .map((seq) => store.get(seq));
  return recent.findLast(({ kind, server, peer }) => kind !== "Verdict" || peer !== server) ?? recent.at(-1);
}

/** What there is to explain of a selected event: a vote's arrival leads to its verdict. */
export function subjectOf(store: EventStore, event: FleEvent, cursor: number): FleEvent | undefined {
  if (event.kind === "Proposed") return verdictBehind(store, event);
  if (event.kind !== "Arrived") return [...decisionKinds, "Established"].includes(event.kind) ? event : undefined;
  const verdict = event.message === "Notification" ? verdictOn(store, event) : undefined;
  return verdict && (verdict.seq < cursor || verdict.at === event.at) ? verdict : event;
}

/** The count that followed a verdict, if the vote was counted. */
export function ballotAfter(store: EventStore, verdict: FleEvent): FleEvent | undefined {
  let ballot: FleEvent | undefined;
  const follows = ["BoxEmptied", "Proposed", "Ballot", "GroupSum"];
  for (let seq = verdict.seq + 1; seq < store.length && follows.includes(store.kindOf(seq)); seq++) {
    if (store.kindOf(seq) === "Ballot") ballot = store.get(seq);
  }
  return ballot;
}
