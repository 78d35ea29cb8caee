import type { Setup } from "../engine/methods.ts";
import { noSeat } from "../events/event.ts";
import { EventStore } from "../events/store.ts";
import type { Change, Selection } from "../host.ts";
import { endOfStep, findStep } from "./steps.ts";

const nobody: Setup = {
  title: "",
  members: [],
  quorum: 0,
  groups: 0,
  tickTime: 0,
  initLimit: 0,
  syncLimit: 0,
  latency: 0,
  jitter: 0,
  seed: "",
  broken: "",
  actions: [],
  maxEvents: 0,
};

/** Milliseconds between two pictures with reduced motion. */
const stillInterval = 750;
/** A slow frame holds the run back, and does not skip over what it would have shown. */
const longestFrame = 250;

/** A moment in a store, and its movement. */
export abstract class Playhead {
  store = new EventStore(nobody);
  world = this.store.worldAt(0);
  time = 0;
  playing = false;
  /** It stopped because there was no more to play, and not because it was told to. */
  ended = false;
  selection: Selection = { server: noSeat, event: -1 };
  /** Steps instead of flying. */
  still = false;
  /** Multiplies the automatic pace. */
  hurry = 1;

  abstract get start(): number;
  abstract get end(): number;
  abstract simulateTo(time: number): Promise<void>;
  /** Playback has reached `end`. */
  protected abstract reachedEnd(): void;

  #pace: "auto" | number = "auto";
  #awake = false;
  #stop?: number;
  #cancelFrame?: () => void;
  #lastFrame = 0;
  /** The part of a microsecond that slow playback has passed beyond `time`. */
  #fraction = 0;
  #seeks = 0;
  readonly #listeners = new Set<(change: Change) => void>();

  subscribe(listener: (change: Change) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(change: Change): void {
    for (const listener of this.#listeners) listener(change);
  }

  get pace(): "auto" | number {
    return this.#pace;
  }

  set pace(pace: "auto" | number) {
    this.#pace = pace;
    this.emit("playback");
  }

  /** Out of sight, time stands still and no frame is asked for. */
  set awake(awake: boolean) {
    this.#awake = awake;
    this.wake();
  }

  get awake(): boolean {
    return this.#awake;
  }

  play(): void {
    if (this.selection.event >= 0) this.select({ event: -1 });
    this.setPlaying(true);
  }

  pause(): void {
    this.setPlaying(false);
  }

  stopAt(time?: number, hurry = 1): void {
    this.#stop = time;
    this.hurry = hurry;
  }

  select(selection: Partial<Selection>): void {
    this.selection = { ...this.selection, ...selection };
    this.emit("selection");
  }

  async seek(time: number): Promise<void> {
    const seek = ++this.#seeks;
    const wanted = Math.max(this.start, Math.round(time) || 0);
    if (wanted > this.store.now) await this.simulateTo(wanted);
    if (seek === this.#seeks) this.jump(Math.min(wanted, Math.max(this.end, this.store.now)));
  }

  seekEvent(seq: number): void {
    this.pause();
    this.jump(this.store.timeOf(seq), seq + 1);
  }

  async step(direction: 1 | -1): Promise<void> {
    this.pause();
    const { store } = this;
    let seq = direction > 0 ? findStep(store, this.world.cursor, 1) : findStep(store, this.world.cursor - 1, -1);
    if (direction < 0 && seq >= 0 && store.timeOf(seq) === this.time) seq = findStep(store, seq - 1, -1);
    const time = store.timeOf(seq);
    if (seq >= 0 && time >= this.start && time <= this.end) this.jump(time, endOfStep(store, seq));
    else if (direction > 0) this.jump(this.end);
    else this.jump(this.start, store.countAt(this.start - 1));
    this.select({ event: time === this.time ? seq : -1 });
  }

  protected setPlaying(playing: boolean, ended = false): void {
    if (playing === this.playing && ended === this.ended) return;
    this.playing = playing;
    this.ended = ended;
    this.wake();
    this.emit("playback");
  }

  /** Shows another store. */
  protected show(store: EventStore, time: number): void {
    this.#seeks++;
    this.store = store;
    this.time = time;
    this.world = store.worldAt(store.countAt(time));
    this.selection = { server: this.selection.server < store.lanes.length ? this.selection.server : noSeat, event: -1 };
    this.emit("run");
  }

  protected jump(time: number, cursor?: number): void {
    this.#fraction = 0;
    this.moveTo(time, cursor);
    if (this.ended && time < this.end) this.setPlaying(false);
    this.wake();
  }

  protected moveTo(time: number, cursor = this.store.countAt(time)): void {
    const changed = cursor !== this.world.cursor;
    this.time = time;
    if (changed) {
      this.world = this.store.worldAt(cursor, this.world);
      this.emit("cursor");
    }
    this.emit("time");
  }

  /** Where playback gets to in so many seconds. */
  protected timeAfter(time: number, seconds: number): number {
    const { pace } = this.store;
    return this.#pace === "auto"
      ? pace.timeAt(pace.shownAt(time) + seconds * this.hurry)
      : time + seconds * 1e6 * this.#pace;
  }

  /** Asks for frames if there is reason to, and otherwise for none. */
  protected wake(): void {
    if (!this.playing || !this.#awake) {
      this.#cancelFrame?.();
      this.#cancelFrame = undefined;
    } else if (!this.#cancelFrame) {
      this.#lastFrame = performance.now();
      this.#askForFrame();
    }
  }

  #askForFrame(): void {
    if (this.still) {
      const timer = setTimeout(() => this.#frame(performance.now()), stillInterval);
      this.#cancelFrame = () => clearTimeout(timer);
    } else {
      const frame = requestAnimationFrame((now) => this.#frame(now));
      this.#cancelFrame = () => cancelAnimationFrame(frame);
    }
  }

  #frame(now: number): void {
    const elapsed = this.still ? stillInterval : Math.max(0, Math.min(now - this.#lastFrame, longestFrame));
    this.#lastFrame = now;
    const stop = this.#stop !== undefined && this.#stop >= this.time ? this.#stop : Infinity;
    const exact = Math.min(
      this.timeAfter(this.time + this.#fraction, elapsed / 1000),
      Math.max(this.end, this.time),
      stop,
    );
    this.#fraction = exact % 1;
    this.#askForFrame();
    this.moveTo(Math.max(this.time, Math.floor(exact)));
    if (this.time === stop) {
      this.#stop = undefined;
      this.pause();
    } else if (this.playing && this.time >= this.end) {
      // No frames until there is more to show.
      this.#cancelFrame?.();
      this.#cancelFrame = undefined;
      this.reachedEnd();
    }
  }
}
