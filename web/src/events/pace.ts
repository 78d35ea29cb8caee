/** How many of the first `length` items of a rising list are at most `value`. */
export function countUpTo(rising: ArrayLike<number>, value: number, length = rising.length): number {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (rising[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function interpolate(from: number[], to: number[], value: number, slopeBeyond: number): number {
  const i = Math.max(0, countUpTo(from, value) - 1);
  const slope = i + 1 < from.length ? (to[i + 1] - to[i]) / (from[i + 1] - from[i]) : slopeBeyond;
  return to[i] + (value - from[i]) * slope;
}

/** What is in the air: votes that differ from their receivers' own, votes that do not, or no votes; or a run's end. */
export type Traffic = "news" | "votes" | "other" | "outcome";

const secondsPerFlight: Record<Traffic, number> = { news: 2.1, votes: 0.4, other: 0.3, outcome: 0.7 };
/** A gap of more flights than this is a quiet stretch, and is shown in a time that grows with its logarithm. */
const busyFlights = 1.5;
const secondsPerQuietDoubling = 0.15;
/** An episode that has been on show for this many seconds speeds up, by its own pace again every `impatience` seconds. */
const patience = 9;
const impatience = 1.5;
const mostHaste = 12;

/**
 * Maps a run's time to the seconds that it takes to show, and back: slowly while votes fly, and quickly through quiet
 * stretches. The automatic pace, the timeline's scale and the fading of marks all follow it.
 */
export class Pace {
  readonly #times = [0];
  readonly #shown = [0];
  #episodeBegan = 0;

  /** The time of the last mark. */
  get last(): number {
    return this.#times[this.#times.length - 1];
  }

  /** Notes something worth seeing at `time`, after a gap with that traffic. */
  mark(time: number, flightTime: number, traffic: Traffic = "other"): void {
    const flights = (time - this.last) / flightTime;
    if (flights <= 0) return;
    const busy = Math.min(flights, busyFlights) * secondsPerFlight[traffic];
    const quiet = Math.max(0, Math.log2(flights / busyFlights)) * secondsPerQuietDoubling;
    const shown = this.#shown[this.#shown.length - 1];
    const haste = Math.min(mostHaste, 1 + Math.max(0, shown - this.#episodeBegan - patience) / impatience);
    this.#shown.push(shown + (busy + quiet) / (traffic === "news" ? Math.min(haste, 3) : haste));
    this.#times.push(time);
  }

  /** Something new begins at the last mark. What follows is shown at leisure again, as retry upon retry is not. */
  beginEpisode(): void {
    this.#episodeBegan = this.#shown[this.#shown.length - 1];
  }

  /** The episode has begun to repeat itself, so it speeds up from the last mark on. */
  losePatience(): void {
    this.#episodeBegan = Math.min(this.#episodeBegan, this.#shown[this.#shown.length - 1] - patience - impatience);
  }

  shownAt(time: number): number {
    return interpolate(this.#times, this.#shown, time, 1e-6);
  }

  timeAt(shown: number): number {
    return interpolate(this.#shown, this.#times, shown, 1e6);
  }

  /** For how many seconds the moment `since` has been on show at `time`. */
  age(since: number, time: number): number {
    return this.shownAt(time) - this.shownAt(since);
  }
}
