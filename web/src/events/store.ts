import type { Setup } from "../engine/methods.ts";
import { KindNames } from "../generated/names.ts";
import { FleEvent, type Kind, noSeat } from "./event.ts";
import { fold } from "./fold.ts";
import { beginsEpisode, setsPace } from "./headline.ts";
import { countUpTo, type Pace } from "./pace.ts";
import { carryOver, cloneWorld, createWorld, flightTime, isCut, type Status, statusOf, type World } from "./world.ts";

/** A vote is no news if neither end has changed its own for this many flights. */
const newsFlights = 6;

/** The moments at which something changed, and what it became. */
export interface Lane<Value> {
  times: number[];
  values: Value[];
}

function record<Value>(lane: Lane<Value>, time: number, value: Value): void {
  if (lane.values[lane.values.length - 1] === value) return;
  lane.times.push(time);
  lane.values.push(value);
}

function grown<List extends Uint8Array | Int8Array | Int32Array | Float64Array>(list: List, needed: number): List {
  if (needed <= list.length) return list;
  const larger = new (list.constructor as new (length: number) => List)(Math.ceil(needed * 1.5));
  larger.set(list);
  return larger;
}

/** The events of one run, from any source. They stay as bytes, and are decoded when asked for. */
export class EventStore {
  length = 0;
  /** Every event up to and including this time is here. */
  now = 0;
  /** The time before which it has nothing. */
  readonly began: number;
  readonly pace: Pace;
  /** For each seat, its status over time. */
  readonly lanes: Lane<Status>[];
  /** Whether clients could write. */
  readonly service: Lane<boolean> = { times: [0], values: [false] };
  /** The world after the last event. */
  readonly head: World;

  #bytes = new Uint8Array(4096);
  #size = 0;
  #starts = new Int32Array(256);
  #times = new Float64Array(256);
  #kinds = new Uint8Array(256);
  #servers = new Int8Array(256);
  /** For a Sent event, how its flight ended; for an Arrived, Lost or Verdict, its Sent. 1 more than the seq, or 0. */
  #partners = new Int32Array(256);
  readonly #keyframes: World[];
  readonly #keyframeCursors = [0];
  readonly #keyframeEvery: number;
  /** Until when each kind of vote that has been sent is expected to fly. */
  readonly #fliesUntil = { news: -1, votes: -1 };

  /** With `before`, it goes on from where that store ends, without its events. */
  constructor(
    readonly setup: Setup,
    before?: EventStore,
  ) {
    this.head = before ? carryOver(before.head) : createWorld(setup);
    this.began = this.now = before?.now ?? 0;
    this.service.values[0] = this.head.service.leader !== noSeat;
    this.pace = this.head.pace;
    this.lanes = this.head.servers.map((server) => ({ times: [0], values: [statusOf(server)] }));
    this.#keyframes = [cloneWorld(this.head)];
    // A world grows with the square of the ensemble, so this keeps keyframes in proportion to the events.
    this.#keyframeEvery = Math.max(1024, 10 * setup.members.length ** 2);
  }

  /** Adds a batch as fle/stream writes it. `now` is the time up to which the store is then complete. */
  append(batch: Uint8Array, now = 0): void {
    this.#bytes = grown(this.#bytes, this.#size + batch.length);
    this.#bytes.set(batch, this.#size);
    for (const end = this.#size + batch.length; this.#size < end; ) {
      const event = new FleEvent(this.#bytes, this.#size, this.length);
      this.#index(event);
      this.#follow(event);
    }
    this.now = Math.max(this.now, now);
  }

  /** All the events, as one batch. */
  get bytes(): Uint8Array {
    return this.#bytes.slice(0, this.#size);
  }

  /** One event, as a batch. */
  bytesOf(seq: number): Uint8Array {
    return this.#bytes.slice(this.#starts[seq], seq + 1 < this.length ? this.#starts[seq + 1] : this.#size);
  }

  get(seq: number): FleEvent {
    return new FleEvent(this.#bytes, this.#starts[seq], seq);
  }

  /** This, `kindOf` and `serverOf` decode nothing, so they suit a scan of every event. */
  timeOf(seq: number): number {
    return this.#times[seq];
  }

  kindOf(seq: number): Kind {
    return KindNames[this.#kinds[seq]];
  }

  serverOf(seq: number): number {
    return this.#servers[seq];
  }

  /** For a Sent, the seq of its Arrived or Lost. For an Arrived, Lost or Verdict, that of its Sent. Otherwise -1. */
  partnerOf(seq: number): number {
    return this.#partners[seq] - 1;
  }

  /** How many events happen at or before `time`. */
  countAt(time: number): number {
    return countUpTo(this.#times, time, this.length);
  }

  /** The world after `cursor` events. `reuse` is changed and returned if that is the shortest way there. */
  worldAt(cursor: number, reuse?: World): World {
    const keyframe = this.#keyframes[countUpTo(this.#keyframeCursors, cursor) - 1];
    const usable =
      reuse?.pace === this.pace && reuse.cursor <= cursor && reuse.cursor >= keyframe.cursor - this.#keyframeEvery / 4;
    const world = usable ? reuse : cloneWorld(keyframe);
    while (world.cursor < cursor) fold(world, this.get(world.cursor));
    for (const flight of world.flights.values()) {
      const end = flight.endsAt === undefined ? this.partnerOf(flight.sent.seq) : -1;
      if (end < 0) continue;
      flight.endsAt = this.#times[end];
      flight.lost = this.kindOf(end) === "Lost";
    }
    return world;
  }

  #index(event: FleEvent): void {
    const seq = this.length++;
    if (seq === this.#starts.length) {
      this.#starts = grown(this.#starts, seq + 1);
      this.#times = grown(this.#times, seq + 1);
      this.#kinds = grown(this.#kinds, seq + 1);
      this.#servers = grown(this.#servers, seq + 1);
      this.#partners = grown(this.#partners, seq + 1);
    }
    this.#starts[seq] = this.#size;
    this.#size += event.size;
    // Searching needs times that never fall, which the clocks of a room's tabs do not promise.
    this.#times[seq] = Math.max(event.at, seq > 0 ? this.#times[seq - 1] : 0);
    this.now = Math.max(this.now, event.at);
    this.#kinds[seq] = KindNames.indexOf(event.kind);
    this.#servers[seq] = event.server;
  }

  #follow(event: FleEvent): void {
    const { head } = this;
    if (setsPace(event)) {
      const { news, votes } = this.#fliesUntil;
      const { last } = this.pace;
      this.pace.mark(
        event.at,
        flightTime(head, noSeat, noSeat),
        last < news ? "news" : last < votes ? "votes" : "other",
      );
    }
    if (beginsEpisode(head, event)) this.pace.beginEpisode();
    if (event.kind === "Silence") this.pace.losePatience();
    this.#pair(event);
    fold(head, event);
    if (event.server !== noSeat) record(this.lanes[event.server], event.at, statusOf(head.servers[event.server]));
    if (event.kind === "Service") record(this.service, event.at, event.server !== noSeat);
    const sinceKeyframe = this.length - this.#keyframeCursors[this.#keyframeCursors.length - 1];
    if (sinceKeyframe < this.#keyframeEvery + 2 * head.flights.size) return;
    this.#keyframes.push(cloneWorld(head));
    this.#keyframeCursors.push(this.length);
  }

  #pair(event: FleEvent): void {
    const { head } = this;
    if (event.kind === "Sent" && event.message === "Notification" && event.peer !== event.server) {
      if (isCut(head, event.server, event.peer)) return;
      const receiver = head.servers[event.peer];
      const flight = flightTime(head, event.server, event.peer);
      const changedAt = Math.max(head.servers[event.server].cause?.at ?? 0, receiver?.cause?.at ?? 0);
      const differs = receiver?.state === "LOOKING" && receiver.vote?.leader !== event.vote.leader;
      const kind = differs && event.at - changedAt < newsFlights * flight ? "news" : "votes";
      this.#fliesUntil[kind] = Math.max(this.#fliesUntil[kind], event.at + flight);
    } else if (event.kind === "Arrived" || event.kind === "Lost") {
      const sent = head.flights.get(event.frame)?.sent;
      if (!sent) return;
      this.#partners[sent.seq] = event.seq + 1;
      this.#partners[event.seq] = sent.seq + 1;
    } else if (event.kind === "Verdict") {
      const arrived = head.servers[event.server].inbox.find(
        ({ peer, frame }) => peer === event.peer && frame === event.frame,
      );
      if (arrived) this.#partners[event.seq] = this.#partners[arrived.seq];
    }
  }
}
