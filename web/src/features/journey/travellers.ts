import type { FleEvent } from "../../events/event.ts";
import { type Flight, flightTime, isCut } from "../../events/world.ts";
import { progressOf } from "../../stage/flights.ts";
import type { View } from "../panel/sketch.ts";
import { eventsOn, lastOn, type Route } from "./route.ts";

/** The stations of a route, five on each server, under their names in ZooKeeper's source. */
export const stations = [
  "lookForLeader",
  "sendqueue",
  "WorkerSender",
  "queueSendMap",
  "SendWorker",
  "RecvWorker",
  "recvQueue",
  "WorkerReceiver",
  "recvqueue",
  "lookForLeader",
];
export const stop = { made: 0, answered: 1, queue: 3, leaves: 4, enters: 5, inbox: 6, receiver: 7, weighed: 9 };

/** A frame and how far it has come: a station's number, or a fraction between two. */
export interface Traveller {
  event: FleEvent;
  at: number;
}

/** Seconds of playback for a step inside a server, which takes none of the run's time. */
const stepInside = 0.45;
/** The shares of a flight's time that are shown before and after the connection. */
const [leavesAt, entersAt] = [0.28, 0.58];

const answeredByReceiver = ["AnsweredNonVoter", "AnsweredSettled", "BothSettled", "Garbled"];

/** The station at which a vote gets this verdict. */
export function stationOf({ reason }: FleEvent): number {
  return reason === "InboxFull" ? stop.inbox : answeredByReceiver.includes(reason) ? stop.receiver : stop.weighed;
}

function between(from: number, to: number, share: number): number {
  return from + (to - from) * Math.min(Math.max(share, 0), 1);
}

/** A settled server's answer comes from its WorkerReceiver, and not from the election. */
function originOf({ state }: FleEvent): number {
  return state === "LOOKING" ? stop.made : stop.answered;
}

function placeOf({ store, world, time, look }: View, flight: Flight): number {
  const { sent } = flight;
  const { server, peer, seq } = sent;
  const whole = progressOf(flight, time, flightTime(world, server, peer), isCut(world, server, peer));
  const progress = look.still ? 0.4 : flight.endsAt === undefined || flight.lost ? Math.min(whole, 0.5) : whole;
  if (sent.message === "Hello") return between(stop.leaves, stop.enters, look.still ? 0.5 : whole);
  const waited = store.kindOf(seq - 1) === "Connected" && !sent.inferred;
  if (progress < leavesAt) return between(waited ? stop.queue : originOf(sent), stop.leaves, progress / leavesAt);
  if (progress < entersAt) return between(stop.leaves, stop.enters, (progress - leavesAt) / (entersAt - leavesAt));
  const after = store.partnerOf(seq) + 1;
  const prompt = after < store.length && store.kindOf(after) === "Verdict" && store.partnerOf(after) === seq;
  return between(
    stop.enters,
    prompt ? stationOf(store.get(after)) : stop.inbox,
    (progress - entersAt) / (1 - entersAt),
  );
}

/** Everything that is on the move along a route. Places are a function of the events and the time. */
export function travellersOn(view: View, route: Route): Traveller[] {
  const { store, world, time, look } = view;
  const { from, to } = route;
  const travellers: Traveller[] = [];
  for (const flight of world.flights.values()) {
    const { server, peer, message, port } = flight.sent;
    if (server === from && peer === to && port === "election")
      travellers.push({ event: flight.sent, at: placeOf(view, flight) });
    else if (server === to && peer === from && message === "Hello")
      travellers.push({ event: flight.sent, at: stop.leaves + stop.enters - placeOf(view, flight) });
  }
  if (look.still) return travellers;

  const queued = world.servers[from].sendQueues[to];
  const share = queued ? store.pace.age(queued.at, time) / stepInside : 0;
  if (queued && share > 0 && share < 1)
    travellers.push({ event: queued, at: between(originOf(queued), stop.queue, share) });

  // A slow server takes the oldest vote out of its inbox just before the verdict.
  const [oldest] = world.servers[to].inbox;
  if (oldest?.peer !== from) return travellers;
  const events = eventsOn(store, route);
  const soon = events.seqs[events.countBefore(world.cursor) + 30] ?? store.length;
  const verdict = lastOn(events, soon, ({ kind, frame }) => kind === "Verdict" && frame === oldest.frame);
  const span = verdict ? Math.min(stepInside, store.pace.age(oldest.at, verdict.at)) : 0;
  const left = verdict ? store.pace.age(time, verdict.at) : Infinity;
  if (verdict && left < span)
    travellers.push({ event: oldest, at: between(stationOf(verdict), stop.inbox, left / span) });
  return travellers;
}
