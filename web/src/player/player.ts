import { engine, failureOf } from "../engine/client.ts";
import type { Failure, Setup } from "../engine/methods.ts";
import { EventStore } from "../events/store.ts";
import type { Host, LiveFeed, LiveSource, LoadOptions, Recording } from "../host.ts";
import { Playhead } from "./playhead.ts";
import { Simulation } from "./simulation.ts";

/** What undo goes back to. */
export interface Past {
  text: string;
  at: number;
}

/** How many events are simulated ahead of the playhead: before a run is shown, and then meanwhile. */
const firstLead = 12_000;
const lead = 200_000;
const longQuiet = 5e6;
const undoDepth = 100;
const undoCharacters = 4_000_000;
/** How much longer Play lets a run go on that has come to rest. */
const extension = 10e6;
/** How long a recording stays on show after its last event. */
const recordingEpilogue = 2.5e6;
/** Seconds that the playhead takes to catch up with a live run, a little more than lies between two pushes. */
const liveLag = 0.15;

/** A playhead with something to play: a simulation that can branch, a recording, or a live run. */
export class Player extends Playhead {
  source: Host["source"] = "none";
  text = "";
  extras: Record<string, unknown> = {};
  past: Past[] = [];
  /** Why the engine cannot go on with this run. */
  failure?: Failure;
  /** The first and last moment that a writer chose, for one text. */
  frame?: { text: string; start: number; end?: number };
  loop = false;
  /** Whether Play at the end lets time go on. Otherwise it starts again. */
  openEnded = false;

  #simulation?: Simulation;
  #live?: LiveSource;
  #catchUp = 0;
  #fetching = false;
  #loads = 0;
  #edits: Promise<unknown> = Promise.resolve();

  get setup(): Setup {
    return this.store.setup;
  }

  get start(): number {
    return this.frame && (this.frame.text === this.text || this.extras === this.#framedExtras)
      ? this.frame.start
      : this.store.began;
  }

  /** The extras of the framed text, which its branches share: they keep its first moment, but not its last. */
  #framedExtras?: object;

  get end(): number {
    const end = this.store.now + (this.source === "recording" ? recordingEpilogue : 0);
    return Math.min(end, (this.frame?.text === this.text ? this.frame.end : undefined) ?? end);
  }

  get exhausted(): boolean {
    return this.#simulation?.exhausted ?? false;
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  canAct(verb: string): boolean {
    if (this.#live) return Boolean(this.#live.act) && (this.#live.verbs?.includes(verb) ?? true);
    return this.source === "simulation";
  }

  async load(text: string, options: LoadOptions = {}): Promise<void> {
    const load = ++this.#loads;
    const frame = this.frame?.text === text ? this.frame : undefined;
    const at = Math.max(0, Math.round(options.at ?? frame?.start ?? 0));
    const simulation = await Simulation.open(text);
    try {
      await simulation.runAhead(firstLead);
      await simulation.reach(Math.max(at, frame?.end ?? 0));
    } catch (cause) {
      simulation.close();
      throw cause;
    }
    if (load !== this.#loads) return simulation.close();
    this.#leave(options);
    if (frame) this.#framedExtras = this.extras;
    this.#simulation = simulation;
    simulation.onBatch = () => this.#grew();
    simulation.onFailure = (failure) => this.#fail(failure);
    this.#enter("simulation", text, simulation.store, Math.min(at, simulation.store.now), options.play);
  }

  loadRecording({ text, setup, events }: Recording, options: LoadOptions = {}): void {
    const store = options.store ?? new EventStore(setup);
    if (!options.store) store.append(events);
    this.#loads++;
    this.#leave(options);
    this.#enter("recording", text, store, Math.min(options.at ?? 0, store.now + recordingEpilogue), options.play);
  }

  follow(source: LiveSource): LiveFeed {
    let store = new EventStore(source.setup);
    this.#loads++;
    this.#leave({});
    this.past = [];
    this.#live = source;
    this.#enter("live", source.text, store, 0, true);
    return {
      push: (events, now) => {
        // A live run has no end, so its past is let go to keep memory bounded.
        if (store === this.store && store.length > source.setup.maxEvents / 2) {
          store = new EventStore(source.setup, store);
          this.show(store, store.now);
        }
        const first = store.now === 0;
        store.append(events, now);
        if (store !== this.store) return;
        this.#catchUp = liveLag;
        if (this.playing && (first || !this.awake)) this.moveTo(store.now);
        this.#grew();
      },
    };
  }

  act(action: string): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#live) return void (await this.#live.act?.(action));
      if (this.source !== "simulation") throw new Error("only a simulation takes actions");
      const { time: at, playing, ended, extras } = this;
      const text = await engine().call("branch", this.text, at, action);
      await this.load(text, { at, extras, play: playing || ended });
    });
  }

  undo(): Promise<void> {
    return this.#inTurn(async () => {
      const last = this.past.at(-1);
      if (!last) return;
      await this.load(last.text, {
        at: last.at,
        extras: this.source === "simulation" ? this.extras : {},
        undoable: false,
      });
      this.past = this.past.filter((each) => each !== last);
      this.emit("layout");
    });
  }

  async simulateTo(time: number): Promise<void> {
    await this.#watch(this.#simulation?.reach(time));
  }

  override play(): void {
    if (this.source !== "none" && this.source !== "live" && this.time >= this.end && !this.#simulation?.busy) {
      const goesOn = this.openEnded && this.source === "simulation" && !this.exhausted;
      if (goesOn) this.#fetch((simulation) => simulation.reach(this.end + extension));
      else this.jump(this.start);
    }
    this.#catchUp = liveLag;
    super.play();
  }

  /** Gives the engine's memory back. `load` can bring the run back from its text. */
  release(): void {
    this.#loads++;
    this.#simulation?.close();
  }

  protected override timeAfter(time: number, seconds: number): number {
    if (!this.#live) return super.timeAfter(time, seconds);
    const share = seconds >= this.#catchUp ? 1 : seconds / this.#catchUp;
    this.#catchUp -= seconds;
    return share === 1 ? this.store.now : time + (this.store.now - time) * share;
  }

  protected override moveTo(time: number, cursor?: number): void {
    super.moveTo(time, cursor);
    this.#keepAhead();
  }

  protected override reachedEnd(): void {
    const framed = this.end < this.store.now;
    if (this.source === "none" || this.#live || (!framed && (this.#fetching || this.#simulation?.busy))) return;
    if (this.loop && this.end > this.start) this.jump(this.start);
    else this.setPlaying(false, true);
  }

  /** Actions and undos each start from the text that the last one left. */
  #inTurn(edit: () => Promise<void>): Promise<void> {
    const done = this.#edits.then(edit);
    this.#edits = done.catch(() => {});
    return done;
  }

  #leave({ undoable = true, extras = {} }: LoadOptions): void {
    if (undoable && this.source === "simulation") {
      const depth = Math.min(undoDepth, Math.ceil(undoCharacters / this.text.length));
      this.past = [...this.past, { text: this.text, at: this.time }].slice(-depth);
    }
    this.#simulation?.close();
    this.#simulation = this.#live = this.failure = undefined;
    this.#fetching = false;
    this.extras = extras;
  }

  #enter(source: Host["source"], text: string, store: EventStore, at: number, play = this.playing || this.ended): void {
    this.source = source;
    this.text = text;
    this.setPlaying(play);
    this.show(store, at);
    this.#keepAhead();
    this.wake();
  }

  #grew(): void {
    // The ends of flights may have become known.
    this.world = this.store.worldAt(this.world.cursor, this.world);
    this.emit("events");
    this.wake();
  }

  #keepAhead(): void {
    const { length, pace } = this.store;
    // However many pings lie between, the pace needs to know when the next thing happens.
    const short = length < this.world.cursor + lead / 2 || pace.last < this.store.now - longQuiet;
    if (this.#simulation?.busy && short) this.#fetch((simulation) => simulation.runAhead(length + lead));
  }

  async #fetch(job: (simulation: Simulation) => Promise<void>): Promise<void> {
    const simulation = this.#simulation;
    if (!simulation || this.#fetching || this.failure) return;
    this.#fetching = true;
    await this.#watch(job(simulation));
    if (simulation !== this.#simulation) return;
    this.#fetching = false;
    this.#keepAhead();
    this.wake();
  }

  async #watch(work?: Promise<void>): Promise<void> {
    const simulation = this.#simulation;
    try {
      await work;
    } catch (cause) {
      if (simulation === this.#simulation) this.#fail(failureOf(cause));
    }
  }

  #fail(failure: Failure): void {
    this.failure = failure;
    this.pause();
    this.emit("layout");
  }
}
