import type { Failure, Setup } from "./engine/methods.ts";
import type { Zxid } from "./events/event.ts";
import type { EventStore } from "./events/store.ts";
import type { World } from "./events/world.ts";
import type { Look } from "./stage/look.ts";
import type { Language, Translate } from "./words/catalogue.ts";

/**
 * - run: another store, setup or text, after a load, an action or an undo
 * - events: the store grew
 * - cursor: the world changed
 * - time: the playhead moved, which it does on every frame
 * - playback: it began or stopped playing, or the pace changed
 * - selection, look (language, theme, zxid style), layout (features, caption, messages)
 */
export type Change = "run" | "events" | "cursor" | "time" | "playback" | "selection" | "look" | "layout";

/** A seat and an event's seq, or -1 for none. */
export interface Selection {
  server: number;
  event: number;
}

export interface LoadOptions {
  /** Where to put the playhead; by default at the first moment. */
  at?: number;
  /** By default it goes on as it was. */
  play?: boolean;
  /** Keeps the present run for `undo`. True by default. */
  undoable?: boolean;
  /** For a recording: a store that already holds its events. */
  store?: EventStore;
  /** Becomes `host.extras`. */
  extras?: Record<string, unknown>;
}

/** A run that cannot be simulated again. */
export interface Recording {
  text: string;
  setup: Setup;
  events: Uint8Array;
}

export interface LiveSource {
  text: string;
  setup: Setup;
  /** Gets the reader's actions, such as "crash 3". Without it, the stage offers none. */
  act?: (action: string) => unknown;
  /** The verbs to offer; by default all. */
  verbs?: readonly string[];
}

export interface LiveFeed {
  /** Adds events, or none, and says how late it is. Call it about ten times a second while anything moves. */
  push(events: Uint8Array, now: number): void;
}

/** What one playground offers to its features. Servers are seats, and times are whole microseconds. */
export interface Host {
  readonly element: HTMLElement;

  /** "none" until something is loaded, when the setup has no members. */
  readonly source: "none" | "simulation" | "recording" | "live";
  readonly text: string;
  readonly setup: Setup;
  readonly store: EventStore;
  /** What came with this run, for features to share. It outlives actions, but not a load. */
  readonly extras: Record<string, unknown>;
  /** Rejects with a ModuleError, and keeps the present run, if the text has a mistake. */
  load(text: string, options?: LoadOptions): Promise<void>;
  loadRecording(recording: Recording, options?: LoadOptions): void;
  /** Shows a run that happens elsewhere, and follows its head. */
  follow(source: LiveSource): LiveFeed;
  /** Branches at the playhead with an action such as "crash 3", or several joined by ";". */
  act(action: string): Promise<void>;
  canAct(verb: string): boolean;
  readonly canUndo: boolean;
  undo(): Promise<void>;
  /** Simulates until the store is complete up to `time`, or the run cannot go on. */
  simulateTo(time: number): Promise<void>;

  /** The world at the playhead. It is changed in place, so keep no part of it. */
  readonly world: World;
  readonly time: number;
  /** The first and last moment of the timeline. */
  readonly start: number;
  readonly end: number;
  readonly playing: boolean;
  /** "auto", or seconds of the run for each real second. */
  pace: "auto" | number;
  play(): void;
  pause(): void;
  /** Goes to just after every event at or before `time`. */
  seek(time: number): Promise<void>;
  /** Pauses just after this event. */
  seekEvent(seq: number): void;
  step(direction: 1 | -1): Promise<void>;
  /** Makes playback pause on reaching `time`, once. Without a time, it takes that back. `hurry` multiplies the automatic pace. */
  stopAt(time?: number, hurry?: number): void;
  /** Blanks the timeline after a moment, so that it gives no answer away. Without a time, it shows all again. */
  conceal(after?: number): void;

  readonly selection: Readonly<Selection>;
  select(selection: Partial<Selection>): void;

  readonly caption: string;
  /** Replaces the caption until it is called without a text. */
  setCaption(text?: string): void;
  /** Shows a message over the stage until the reader dismisses it. */
  notify(message: string): void;
  /** Words a failed call in the reader's language. */
  explain(failure: Failure): Promise<string>;

  /** Whether the feature is in this build. */
  has(feature: string): boolean;
  /** Shows a panel, a dialog or the lesson overlay. `data` becomes its `data`. */
  open(feature: string, data?: unknown): Promise<void>;
  close(feature: string): void;
  /** The open side panel, or "". */
  readonly panel: string;

  readonly language: Language;
  readonly t: Translate;
  /** Loads more sections of the catalogue, now and after each change of language. */
  loadWords(...sections: string[]): Promise<void>;
  /** Writes a zxid as the reader chose. */
  zxid(zxid: Zxid): string;
  /** The id of a seat. */
  id(seat: number): number;
  /** What `drawStage` needs to draw as this playground does. */
  readonly look: Look;

  /** Calls `listener` after each change, until the function that it returns is called. */
  subscribe(listener: (change: Change) => void): () => void;
}
