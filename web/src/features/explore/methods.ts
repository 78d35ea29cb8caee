/** The methods of wasm/explore. A point is the index of a value in a sweep, or 0; runs are numbered from 1. */
export interface ExploreMethods {
  /** Takes a `Request` as JSON, and returns the number of points. Those below, up to `shrink`, are about it. */
  begin(request: string): number;
  /** Plays runs, and returns their results for `add`. */
  play(point: number, first: number, count: number): Uint8Array;
  add(point: number, results: Uint8Array): null;
  /** The `Survey` so far, as JSON. */
  survey(): string;
  /** The same with the worst run, shrunk, and the safeguards. */
  conclude(): string;
  scenario(point: number, run: number): string;
  shrink(point: number, run: number, finding: string): string;
  /** Returns `text` with a stretch of chaos in place of its actions after `at`, in microseconds. */
  unleash(text: string, at: number, seed: number): string;
  /** Returns `text` with the healing of everything in place of its actions after `at`. */
  calm(text: string, at: number): string;
}

export interface Request {
  /** The scenario, or "" to make up an ensemble for each run. */
  text: string;
  runs: number;
  /** In microseconds. */
  spread: number;
  chaos: boolean;
  /** The rule to break, or "". */
  rule: string;
  /** As the command's --sweep, or "". */
  sweep: string;
}

// The rest is the command's JSON, which docs/explore.md describes.

export interface Share {
  runs: number;
  example: number;
}

export interface Distribution {
  min: number;
  median: number;
  p90: number;
  p99: number;
  max: number;
  medianRun: number;
  maxRun: number;
  bars: (Share & { from: number; to: number })[];
  logarithmic: boolean;
}

export type Measure = "downtimeMs" | "recoveryMs" | "rounds" | "messages";

export interface Report extends Record<Measure, Distribution> {
  runs: number;
  violations: number;
  failures: number;
  /** The id -1 stands for no leader. */
  winners: (Share & { id: number })[];
  findings: (Share & { finding: string; failure: boolean })[];
}

export interface Survey extends Report {
  setting?: string;
  points?: (Report & { value: string })[];
  worst: { run: number; value?: string; finding: string; scenario: string; real?: string } | null;
  safeguards: { safeguard: string; sampled: number; broken: number; real: number }[];
  sameQuorum?: boolean;
}
