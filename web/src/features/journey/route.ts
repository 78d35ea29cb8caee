import type { FleEvent, Kind } from "../../events/event.ts";
import type { EventStore } from "../../events/store.ts";
import type { World } from "../../events/world.ts";
import type { Look } from "../../stage/look.ts";
import { formatDuration } from "../../words/format.ts";
import { type EventList, listOf } from "../panel/event-list.ts";

/** The way of votes from one server to another. */
export interface Route {
  from: number;
  to: number;
}

const chosen = new WeakMap<EventStore, Route>();

/** Remembers the panel's route, so that a picture shows the same. */
export function chooseRoute(store: EventStore, route: Route): void {
  chosen.set(store, route);
}

/** By default it leads to the highest id, so that the first call is one that is dropped and returned. */
export function routeOf(store: EventStore, selected: number): Route {
  const last = store.lanes.length - 1;
  const from = Math.max(0, selected);
  return chosen.get(store) ?? { from, to: from === last ? 0 : last };
}

export const callKinds: readonly Kind[] = ["Dialed", "DialFailed", "Connected", "Disconnected"];
const kinds: readonly Kind[] = [...callKinds, "Queued", "Sent", "Verdict", "Lost"];

/** What happens on a route: to its votes, and at both ends of its connection. */
export function eventsOn(store: EventStore, { from, to }: Route): EventList {
  return listOf(store, `route ${from} ${to}`, (seq) => {
    const server = store.serverOf(seq);
    if ((server !== from && server !== to) || !kinds.includes(store.kindOf(seq))) return false;
    const { kind, peer, port, message } = store.get(seq);
    if (peer !== (server === from ? to : from) || port !== "election") return false;
    if (kind === "Lost") return server === from && isVote(store, store.partnerOf(seq));
    if (kind === "Verdict") return server === to;
    return callKinds.includes(kind) || message === "Hello" || server === from;
  });
}

function isVote(store: EventStore, sent: number): boolean {
  return sent >= 0 && store.get(sent).message === "Notification";
}

/** The newest event of a route before `cursor` that passes a test, looking back no further than a reader would. */
export function lastOn(events: EventList, cursor: number, test: (event: FleEvent) => boolean): FleEvent | undefined {
  for (const seq of events.before(cursor, 60).reverse()) {
    const event = events.store.get(seq);
    if (test(event)) return event;
  }
  return undefined;
}

/** One sentence about an event of a route. */
export function tell({ setup: { members } }: World, event: FleEvent, { t }: Look): string {
  const { kind, reason, message, vote, mine } = event;
  const values = {
    id: members[event.server].id,
    peer: members[event.peer].id,
    leader: vote.leader < 0 ? "–" : vote.leader,
    older: mine.leader < 0 ? "–" : mine.leader,
    time: formatDuration(event.duration),
    outcome: kind === "Verdict" ? outcomeOf(event, t) : "",
  };
  const key = `journey.tell.${kind}.${message === "Hello" ? message : reason}`;
  const text = t(key, values);
  return text === key ? t(`journey.tell.${kind}.any`, values) : text;
}

export function outcomeOf({ reason, field }: FleEvent, t: Look["t"]): string {
  return t(`panel.verdict.${reason}`, { field: t(`core.field.${field}`) });
}
