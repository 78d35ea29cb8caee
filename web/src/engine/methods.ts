/** The methods of the engine, as wasm/main.go serves them. Every time is in whole microseconds. */
export interface EngineMethods {
  /** Parses a scenario. */
  describe(text: string): Setup;
  /** Begins a simulation, which lives until `close`. */
  open(text: string): { run: number; setup: Setup };
  /** Simulates up to `until`, but stops early at about `maxEvents`, and once when the run comes to rest. */
  advance(run: number, until: number, maxEvents: number): Batch;
  close(run: number): null;
  /** Returns `text` without its actions after `at`, and with `action` (such as "crash 3") at that time. */
  branch(text: string, at: number, action: string): string;
  /** Checks and splits a saved recording. */
  readRecording(file: Uint8Array): { text: string; setup: Setup; events: Uint8Array };
  writeRecording(text: string, events: Uint8Array): Uint8Array;
  /** The bytes of the frame in one encoded Sent or Arrived event, field by field, under ZooKeeper's names. */
  frameLayout(text: string, event: Uint8Array): { name: string; bytes: Uint8Array }[];
}

/** What a failed call reports. */
export interface Failure {
  message: string;
  /** The module panicked, so its runs are not to be trusted. */
  fatal?: boolean;
  /** For a mistake in a scenario: where it is, counted from 1, in characters. */
  line?: number;
  column?: number;
  /** For a mistake in a scenario: a key for its wording, the values for that, and the nearest valid word. */
  code?: string;
  values?: string[];
  suggestion?: string;
}

export interface Batch {
  /** Events as fle/stream writes them. */
  events: Uint8Array;
  /** Every event up to and including this time has been sent. */
  now: number;
  /** The scenario is played out, and only pings and retries are left. The run can still be advanced. */
  resting: boolean;
  /** The run has used up its budget of events or time, and cannot go on. */
  exhausted: boolean;
}

export interface Setup {
  title: string;
  /** Indexed by seat, which is in order of id. */
  members: Member[];
  /** What a quorum needs: votes, or groups if there are any. */
  quorum: number;
  groups: number;
  tickTime: number;
  initLimit: number;
  syncLimit: number;
  latency: number;
  jitter: number;
  /** In decimal, since it may not fit a number. */
  seed: string;
  /** The rule that is switched off, or "". */
  broken: string;
  /** Indexed as in Action events. */
  actions: ScriptedAction[];
  maxEvents: number;
}

export interface Member {
  id: number;
  name: string;
  observer: boolean;
  /** From 1, or 0 without groups. */
  group: number;
  weight: number;
}

export interface ScriptedAction {
  at: number;
  verb: string;
  line: number;
  /** The action as it would be written, without its time. */
  source: string;
  /** Seats: the servers acted on, or the two ends of a link. */
  servers: number[];
  /** Of a note, step, ask or goal. */
  text: string;
  choices: { text: string; right: boolean }[];
}
