import { countUpTo } from "../../events/pace.ts";
import type { EventStore } from "../../events/store.ts";

/** The events of a store that pass a test. Each is tested once, however often the list is read. */
export class EventList {
  readonly #seqs: number[] = [];
  #tested = 0;

  constructor(
    readonly store: EventStore,
    private readonly keeps: (seq: number) => boolean,
  ) {}

  get seqs(): readonly number[] {
    for (; this.#tested < this.store.length; this.#tested++) {
      if (this.keeps(this.#tested)) this.#seqs.push(this.#tested);
    }
    return this.#seqs;
  }

  /** How many of them come before the event `seq`. */
  countBefore(seq: number): number {
    return countUpTo(this.seqs, seq - 1);
  }

  /** The last `count` of them before the event `seq`, oldest first. */
  before(seq: number, count: number): number[] {
    const end = this.countBefore(seq);
    return this.#seqs.slice(Math.max(0, end - count), end);
  }
}

const cached = new WeakMap<EventStore, Map<string, EventList>>();

/** The store's list of this name. `keeps` must be the same test whenever the name is. */
export function listOf(store: EventStore, name: string, keeps: (seq: number) => boolean): EventList {
  const lists = cached.get(store) ?? new Map<string, EventList>();
  const list = lists.get(name) ?? new EventList(store, keeps);
  cached.set(store, lists.set(name, list));
  return list;
}
