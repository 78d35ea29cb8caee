import type { FleEvent } from "../../events/event.ts";
import type { EventStore } from "../../events/store.ts";
import { changesVote } from "../panel/selection.ts";

/** What can be switched on and off. Servers' changes of state, and the scenario's actions, are always shown. */
export const topics = ["news", "votes", "calls", "joining", "writes", "pings"] as const;
export type Topic = (typeof topics)[number];

export interface Filter {
  /** The servers that have a lane, in order. */
  seats: readonly number[];
  topics: readonly Topic[];
}

/** More lanes than this cannot be told apart. */
export const mostLanes = 9;

/** Of a large ensemble: the selected server, the first leader, and then those of highest id, who win ties. */
export function defaultFilter(store: EventStore, selected: number): Filter {
  const all = store.lanes.map((_, seat) => seat).reverse();
  const leader = all.find((seat) => store.lanes[seat].values.includes("leading")) ?? -1;
  const seats = [...new Set([selected, leader, ...all])].filter((seat) => seat >= 0);
  return {
    seats: seats.slice(0, all.length > mostLanes ? 5 : mostLanes).sort((a, b) => a - b),
    topics: ["news", "votes", "joining", "writes"],
  };
}

/** The verdict on an Arrived vote, if it came at once. */
export function promptVerdict(store: EventStore, arrived: number): FleEvent | undefined {
  const next = arrived + 1;
  const follows =
    next < store.length && store.kindOf(next) === "Verdict" && store.partnerOf(next) === store.partnerOf(arrived);
  return follows ? store.get(next) : undefined;
}

/** The topic of a frame, from its Sent and the seq of its end. A vote is news if it changes a vote on arrival, or is dropped on purpose. */
export function topicOf(store: EventStore, sent: FleEvent, end: number): Topic {
  switch (sent.message) {
    case "Notification": {
      if (end < 0) return "votes";
      if (store.kindOf(end) === "Lost") return store.get(end).reason === "Dropped" ? "news" : "votes";
      const verdict = promptVerdict(store, end);
      return verdict && changesVote(verdict) ? "news" : "votes";
    }
    case "Hello":
    case "Garbled":
      return "calls";
    case "Ping":
      return "pings";
    case "Request":
    case "Proposal":
    case "Commit":
    case "Inform":
      return "writes";
    case "Ack":
      return sent.vote.zxid.counter === 0 ? "joining" : "writes";
    default:
      return "joining";
  }
}
