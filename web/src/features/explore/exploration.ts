import { failureOf, GoModule } from "../../engine/client.ts";
import type { Failure } from "../../engine/methods.ts";
import type { ExploreMethods, Request, Survey } from "./methods.ts";

type Explorer = GoModule<ExploreMethods>;

/** Each worker holds a copy of the module, so their number has a bound. */
const mostWorkers = 16;
/** In milliseconds: how long a worker's batch should take, and how often the charts are redrawn. */
const batchTime = 80;
const surveyInterval = 300;

/** Plays one request on every core. */
export class Exploration {
  state: "playing" | "concluding" | "done" | "cancelled" | "failed" = "playing";
  survey?: Survey;
  failure?: Failure;
  /** Runs played, and to play. The total is 0 until the request has been accepted. */
  played = 0;
  total = 0;

  #workers: Explorer[] = [];
  /** Adds up the runs and fetches single ones. It plays no batches, so that it answers at once. */
  #clerk?: { module: Explorer; points: Promise<number> };
  #taken = 0;
  #surveyedAt = 0;

  constructor(
    readonly request: Request,
    readonly onChange: () => void,
  ) {}

  get busy(): boolean {
    return this.state === "playing" || this.state === "concluding";
  }

  /** Resolves when it is no longer busy. */
  async run(): Promise<void> {
    try {
      const clerk = this.#openClerk();
      const count = Math.min(navigator.hardwareConcurrency || 2, mostWorkers);
      this.#workers = Array.from({ length: count }, () => new GoModule<ExploreMethods>("explore"));
      this.total = (await clerk.points) * this.request.runs;
      await Promise.all(this.#workers.map((worker) => this.#keepBusy(worker, clerk.module)));
      this.#dismissWorkers();
      await this.#update(clerk.module, "survey", "concluding");
      await this.#update(clerk.module, "conclude", "done");
    } catch (cause) {
      if (!this.busy) return;
      this.close();
      [this.state, this.failure] = ["failed", failureOf(cause)];
      this.onChange();
    }
  }

  /** Ends all its workers. What it has found stays, and `scenario` still works. */
  close(): void {
    this.#dismissWorkers();
    this.#clerk?.module.terminate();
    this.#clerk = undefined;
    if (this.busy) this.state = "cancelled";
    this.onChange();
  }

  /** One run as a scenario. With a finding, it is shrunk to what shows that. */
  async scenario(point: number, run: number, finding?: string): Promise<string> {
    const { module, points } = this.#openClerk();
    await points;
    return finding ? module.call("shrink", point, run, finding) : module.call("scenario", point, run);
  }

  #openClerk() {
    if (!this.#clerk) {
      const module = new GoModule<ExploreMethods>("explore");
      this.#clerk = { module, points: module.call("begin", JSON.stringify(this.request)) };
    }
    return this.#clerk;
  }

  #dismissWorkers(): void {
    for (const worker of this.#workers.splice(0)) worker.terminate();
  }

  async #keepBusy(worker: Explorer, clerk: Explorer): Promise<void> {
    const { runs } = this.request;
    await worker.call("begin", JSON.stringify(this.request));
    let added: Promise<unknown> = Promise.resolve();
    for (let size = 1; this.#taken < this.total; ) {
      const [point, before] = [Math.floor(this.#taken / runs), this.#taken % runs];
      const count = Math.min(size, runs - before);
      this.#taken += count;
      const began = performance.now();
      const [results] = await Promise.all([worker.call("play", point, before + 1, count), added]);
      size = Math.ceil(Math.min(4 * size, (count * batchTime) / (performance.now() - began)));
      // The worker gets its next batch while the clerk is still adding this one.
      added = this.#add(clerk, point, results, count);
    }
    await added;
  }

  async #add(clerk: Explorer, point: number, results: Uint8Array, count: number): Promise<void> {
    await clerk.call("add", point, results);
    this.played += count;
    if (performance.now() - this.#surveyedAt < surveyInterval) return;
    this.#surveyedAt = performance.now();
    await this.#update(clerk, "survey", "playing");
  }

  async #update(clerk: Explorer, method: "survey" | "conclude", state: Exploration["state"]): Promise<void> {
    this.survey = JSON.parse(await clerk.call(method));
    this.state = state;
    this.onChange();
  }
}
