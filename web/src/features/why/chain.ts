import type { FleEvent } from "../../events/event.ts";
import type { EventStore } from "../../events/store.ts";
import { verdictBehind, votesOf } from "./decisions.ts";

/** One server's taking up of a vote. */
export interface Link {
  /** The Looking, Proposed or Settled event. */
  cause: FleEvent;
  /** The verdict on the message that brought it about, if one did. */
  verdict?: FleEvent;
}

export interface Chain {
  /** From where the vote began to the server that holds it. */
  links: Link[];
  /** False if the events do not go back to the beginning, as those of a log may not. */
  whole: boolean;
}

/** The newest of a server's votes before the event `seq` that is for `leader`, and is settled or not. */
function voteBefore(store: EventStore, seat: number, seq: number, leader: number, settled: boolean) {
  const votes = votesOf(store, seat);
  for (let place = votes.countBefore(seq) - 1; place >= 0; place--) {
    const cause = store.get(votes.seqs[place]);
    if (cause.vote.leader === leader && (cause.kind === "Settled") === settled) return cause;
  }
  return undefined;
}

/** Follows the vote that a server holds before `cursor` back through the messages that carried it. */
export function chainOf(store: EventStore, seat: number, cursor: number): Chain {
  const links: Link[] = [];
  const [last] = votesOf(store, seat).before(cursor, 1);
  let cause = last === undefined ? undefined : store.get(last);
  while (cause) {
    const behind = cause.kind === "Looking" ? cause : verdictBehind(store, cause);
    const verdict = behind === cause ? undefined : behind;
    links.unshift({ cause, verdict });
    if (cause.kind === "Looking" || cause.reason === "NewRoundOwn" || cause.reason === "Started")
      return { links, whole: true };
    if (verdict) {
      const sent = store.partnerOf(verdict.seq);
      const settled = verdict.state !== "LOOKING";
      cause = voteBefore(store, verdict.peer, sent < 0 ? verdict.seq : sent, verdict.vote.leader, settled);
    } else {
      const waited: boolean = cause.reason === "FinalizeWait";
      cause = waited ? voteBefore(store, cause.server, cause.seq, cause.vote.leader, false) : undefined;
    }
  }
  return { links, whole: false };
}
