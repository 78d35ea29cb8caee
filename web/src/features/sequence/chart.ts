import { type FleEvent, type Kind, noSeat } from "../../events/event.ts";
import { countUpTo } from "../../events/pace.ts";
import type { EventStore } from "../../events/store.ts";
import { candidateOf } from "../../events/world.ts";
import { defaultFilter, type Filter, topicOf } from "./filter.ts";

/** A stretch of a server's lane, from `y` to the next. */
export interface Stretch {
  candidate: number;
  manner: "down" | "looking" | "settled";
  paused: boolean;
}

export interface Lifeline {
  ys: number[];
  stretches: Stretch[];
  /** Where its last mark ends. */
  free: number;
  /** The frame of the last vote that it was seen to take up. */
  news?: number;
}

const top = 14;
const badgeHeight = 20;
const actionHeight = 26;
const leastDrop = 24;
const pixelsPerShownSecond = 100;
const longestGap = 40;
const stampSpacing = 26;

const badges: readonly Kind[] = ["Looking", "Settled", "Established", "Crashed", "Paused", "Resumed", "Violation"];
const charted: readonly Kind[] = [
  ...badges,
  "Proposed",
  "Sent",
  "Arrived",
  "Lost",
  "DialFailed",
  "ClientWrite",
  "Action",
];

/**
 * Gives each event that a filter keeps its height in the diagram. Heights follow the pace of playback, and are stretched
 * where marks would overlap. Each event is placed once, so drawing costs only what is in sight.
 */
export class Chart {
  readonly seqs: number[] = [];
  readonly ys: number[] = [];
  /** The marks whose time is written in the margin. */
  readonly stamped = new Set<number>();
  /** By seat, for those with a lane. */
  readonly lifelines = new Map<number, Lifeline>();

  #placed = 0;
  #y = top;
  #time = 0;
  #stamp = { y: -Infinity, millisecond: -1 };

  constructor(
    readonly store: EventStore,
    readonly filter: Filter,
  ) {
    for (const seat of filter.seats)
      this.lifelines.set(seat, { ys: [0], stretches: [{ candidate: noSeat, manner: "down", paused: false }], free: 0 });
  }

  get height(): number {
    return this.#y + longestGap + top;
  }

  /** Takes in what the store has gained. */
  update(): this {
    const { store } = this;
    for (; this.#placed < store.length; this.#placed++) {
      const server = store.serverOf(this.#placed);
      if ((server === noSeat || this.lifelines.has(server)) && charted.includes(store.kindOf(this.#placed)))
        this.#place(store.get(this.#placed));
    }
    return this;
  }

  /** The height of an event, if it has a mark. */
  yOf(seq: number): number | undefined {
    const place = countUpTo(this.seqs, seq) - 1;
    return this.seqs[place] === seq ? this.ys[place] : undefined;
  }

  /** The height of the playhead. */
  yAt(cursor: number, time: number): number {
    const { store, seqs, ys } = this;
    const next = countUpTo(seqs, cursor - 1);
    if (next === 0) return 0;
    const since = store.timeOf(seqs[next - 1]);
    const age = store.pace.age(since, time);
    if (next === seqs.length) return ys[next - 1] + Math.min(age * pixelsPerShownSecond, longestGap);
    const share = age / store.pace.age(since, store.timeOf(seqs[next])) || 0;
    return ys[next - 1] + (ys[next] - ys[next - 1]) * Math.min(share, 1);
  }

  /** The places in `seqs` of the marks between two heights, as [first, end]. */
  between(from: number, to: number): [number, number] {
    return [countUpTo(this.ys, from), countUpTo(this.ys, to)];
  }

  #place(event: FleEvent): void {
    const { kind, server, peer } = event;
    const lifeline = this.lifelines.get(server);
    const wants = (topic: Filter["topics"][number]) => this.filter.topics.includes(topic);
    if (kind === "Action") {
      const action = this.store.setup.actions[event.index];
      if (action && action.verb !== "expect" && !action.text)
        this.#mark(event, [...this.lifelines.values()], actionHeight);
    } else if (!lifeline) {
      return;
    } else if (kind === "Proposed") {
      // A vote that waited in the inbox, or came from a server without a lane, has no arrow to end in its pill.
      if (wants("news") && (lifeline.news !== event.frame || event.frame === 0))
        this.#mark(event, [lifeline], badgeHeight);
      this.#changeStretch(lifeline, event);
    } else if (badges.includes(kind)) {
      this.#mark(event, [lifeline], badgeHeight);
      this.#changeStretch(lifeline, event);
    } else if (kind === "ClientWrite") {
      if (wants("writes")) this.#mark(event, [lifeline], badgeHeight);
    } else if (peer === server || !this.lifelines.has(peer)) {
      return;
    } else if (kind === "DialFailed") {
      if (wants("calls")) this.#mark(event, [lifeline], badgeHeight);
    } else if (kind === "Sent") {
      // What a vote will change is not known yet in a live run, so it is its end that decides on the arrow.
      const topic = topicOf(this.store, event, -1);
      if (wants(topic) || (topic === "votes" && wants("news"))) this.#mark(event, [], 0);
    } else {
      this.#placeEnd(event);
    }
  }

  #placeEnd(end: FleEvent): void {
    const sent = this.store.partnerOf(end.seq);
    const left = this.yOf(sent);
    if (left === undefined) return;
    const topic = topicOf(this.store, end.kind === "Lost" ? this.store.get(sent) : end, end.seq);
    if (!this.filter.topics.includes(topic)) return;
    const lifeline = this.lifelines.get(end.kind === "Lost" ? end.peer : end.server) as Lifeline;
    if (topic === "news") lifeline.news = end.frame;
    this.#mark(
      end,
      [lifeline],
      topic === "news" ? badgeHeight : topic === "votes" || topic === "pings" ? 7 : 13,
      left + leastDrop,
    );
  }

  #mark({ seq }: FleEvent, lifelines: Lifeline[], height: number, least = 0): void {
    const time = this.store.timeOf(seq);
    const gap =
      time > this.#time ? Math.min(this.store.pace.age(this.#time, time) * pixelsPerShownSecond, longestGap) : 0;
    const y = Math.max(this.#y + gap, least, ...lifelines.map(({ free }) => free + height / 2));
    for (const lifeline of lifelines) lifeline.free = y + height / 2;
    const millisecond = Math.round(time / 1000);
    if (y - this.#stamp.y >= stampSpacing && millisecond !== this.#stamp.millisecond) {
      this.#stamp = { y, millisecond };
      this.stamped.add(seq);
    }
    this.seqs.push(seq);
    this.ys.push(y);
    this.#y = y;
    this.#time = time;
  }

  #changeStretch({ ys, stretches }: Lifeline, event: FleEvent): void {
    const { kind } = event;
    const stretch = { ...stretches[stretches.length - 1] };
    if (kind === "Paused" || kind === "Resumed") stretch.paused = kind === "Paused";
    else if (kind === "Crashed") Object.assign(stretch, { candidate: noSeat, manner: "down", paused: false });
    else if (kind !== "Violation") {
      stretch.candidate = candidateOf(this.store.head, event.vote);
      stretch.manner = kind === "Looking" || kind === "Proposed" ? "looking" : "settled";
    }
    ys.push(this.#y);
    stretches.push(stretch);
  }
}

const charts = new WeakMap<EventStore, Chart>();

/** The store's chart, up to date. Without a filter it is the one last asked for, so a picture shows what the panel does. */
export function chartOf(store: EventStore, selected: number, filter?: Filter): Chart {
  let chart = charts.get(store);
  if (!chart || (filter && filter !== chart.filter)) {
    chart = new Chart(store, filter ?? defaultFilter(store, selected));
    charts.set(store, chart);
  }
  return chart.update();
}
