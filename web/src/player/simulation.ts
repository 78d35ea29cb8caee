import { engine, type GoModule } from "../engine/client.ts";
import type { EngineMethods, Failure } from "../engine/methods.ts";
import { noSeat } from "../events/event.ts";
import { EventStore } from "../events/store.ts";
import { flightTime } from "../events/world.ts";

/** Few enough events to fold between two frames. */
const batchSize = 6000;
const forever = 1e15;
/** How long a run goes on after its last event, so that its outcome is seen. */
const epilogue = 1e6;

/** One run in the engine, and the events that it has sent so far. */
export class Simulation {
  resting = false;
  exhausted = false;
  onBatch?: () => void;
  onFailure?: (failure: Failure) => void;

  #closed = false;
  /** Unlike the store's `now`, this tells a run that has not begun from one that is complete up to time 0. */
  #complete = -1;
  readonly #failed = (failure: Failure) => this.onFailure?.(failure);
  #queue: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly module: GoModule<EngineMethods>,
    private readonly run: number,
    readonly store: EventStore,
  ) {
    module.failureListeners.add(this.#failed);
  }

  static async open(text: string): Promise<Simulation> {
    const module = engine();
    const { run, setup } = await module.call("open", text);
    return new Simulation(module, run, new EventStore(setup));
  }

  /** Whether more will happen without anyone asking for a later time. */
  get busy(): boolean {
    return !this.resting && !this.exhausted && !this.#closed;
  }

  /** Makes the store complete up to `time`, if the run's budget allows. */
  reach(time: number): Promise<void> {
    return this.#inTurn(async () => {
      await this.#advanceTo(time);
      if (this.resting || this.exhausted) this.#markEnd();
    });
  }

  /** Simulates until the run rests, or the store has `events`. */
  runAhead(events: number): Promise<void> {
    return this.#inTurn(async () => {
      while (this.busy && this.store.length < events) {
        await this.#advance(forever);
        if (this.busy) continue;
        await this.#advanceTo(Math.ceil((this.store.pace.last + epilogue) / epilogue) * epilogue);
        this.#markEnd();
      }
    });
  }

  close(): void {
    if (!this.#closed && !this.module.ended) this.module.call("close", this.run).catch(() => {});
    this.#closed = true;
    this.module.failureListeners.delete(this.#failed);
  }

  #inTurn(job: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    return done;
  }

  async #advanceTo(time: number): Promise<void> {
    while (this.#complete < time && !this.exhausted && !this.#closed) await this.#advance(time);
  }

  async #advance(until: number): Promise<void> {
    const batch = await this.module.call("advance", this.run, until, batchSize);
    this.store.append(batch.events, batch.now);
    this.#complete = batch.now;
    this.resting = batch.resting;
    this.exhausted = batch.exhausted;
    this.onBatch?.();
  }

  #markEnd(): void {
    this.store.pace.beginEpisode();
    this.store.pace.mark(this.store.now, flightTime(this.store.head, noSeat, noSeat), "outcome");
    this.onBatch?.();
  }
}
