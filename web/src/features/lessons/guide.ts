import type { ScriptedAction } from "../../engine/methods.ts";
import type { Change, Host } from "../../host.ts";
import { clamp } from "../../stage/layout.ts";
import { GoalVerdicts, isMove, isStop, type Stop, stopsOf } from "./stops.ts";

/** Playback from one stop to the next is hurried to fit into these seconds, as long as votes can still be followed. */
const longestStretch = 12;
const mostHurry = 4;

/**
 * Leads a reader through the stops of the scenario that the host has loaded, its script. The playhead decides which stop
 * is on show, so the timeline and the play controls go on working. An action branches the run, and leaves the script.
 */
export class Guide {
  script = "";
  stops: Stop[] = [];
  /** The stop that the playhead is at or has last passed, or -1 before the first. */
  index = -1;
  /** The reader has been to the last stop, or has met a goal. */
  finished = false;
  /** The reader's choice for each question, by stop. */
  readonly answers = new Map<number, number>();

  /** The same object comes with every branch of the script, and with no other run. */
  readonly #extras: Host["extras"];
  #actions: ScriptedAction[] = [];
  #verdicts?: GoalVerdicts;
  /** The guide itself is loading a run or starting playback, so what the host reports is not the reader's doing. */
  #steering = 0;

  constructor(private readonly host: Host) {
    this.#extras = host.extras;
    this.#read();
    this.follow("time");
  }

  get stop(): Stop | undefined {
    return this.stops[this.index];
  }

  get isLast(): boolean {
    return this.index === this.stops.length - 1;
  }

  get onScript(): boolean {
    return this.host.text === this.script;
  }

  /** The playhead is on its way to the next stop. */
  get between(): boolean {
    const { playing, time, start } = this.host;
    return this.onScript && !this.isLast && (playing || time > (this.stop?.at ?? start));
  }

  /** The host shows the script or a branch of it, and not some other or edited scenario. */
  get ownsRun(): boolean {
    const { extras, setup, source } = this.host;
    const scripted = (action: ScriptedAction, i: number) =>
      !isStop(action) || action.source === this.#actions[i]?.source;
    return source === "simulation" && extras === this.#extras && (this.#steering > 0 || setup.actions.every(scripted));
  }

  /** The stop is a goal that the reader is working on. */
  get challenged(): boolean {
    const { stop } = this;
    return stop?.verb === "goal" && !this.between && this.host.setup.actions[stop.action]?.verb === "goal";
  }

  get goalVerdict(): "met" | "ruledOut" | undefined {
    const { store, world } = this.host;
    if (!this.stop || !this.challenged) return undefined;
    if (this.#verdicts?.store !== store) this.#verdicts = new GoalVerdicts(store);
    return this.#verdicts.of(this.stop.action, world.cursor);
  }

  /** Keeps up with the host. It rejects if something that it had to load fails. */
  async follow(change: Change): Promise<void> {
    // A branch begins where the reader acted, which playback may have passed while it loaded.
    if (this.#steering === 0 && (this.onScript || change === "run")) this.#locate();
    this.#arm();
    if (this.#steering > 0) return;
    if ((this.isLast && this.stop?.verb !== "goal") || this.goalVerdict === "met") this.finished = true;
    if (change === "run" && this.#madeScriptedMove()) await this.next();
    else if (change === "playback" && this.host.playing && this.onScript) await this.#readerPlays();
  }

  /** Plays on to the next stop. */
  async next(): Promise<void> {
    const next = this.stops[this.index + 1];
    if (!next) return;
    if (next.at === this.stop?.at) return this.goTo(this.index + 1);
    await this.#steer(async () => {
      if (!this.onScript) await this.#load(this.script, this.stop?.at ?? this.host.start);
      this.host.play();
    });
  }

  answer(choice: number): Promise<void> {
    this.answers.set(this.index, choice);
    return this.next();
  }

  back(): Promise<void> {
    const index = this.between || !this.onScript ? this.index : this.index - 1;
    this.answers.delete(index);
    return this.goTo(index);
  }

  restart(): Promise<void> {
    this.answers.clear();
    this.finished = false;
    return this.goTo(this.stops[0].at > this.host.start ? -1 : 0);
  }

  goTo(index: number): Promise<void> {
    const at = this.stops[index]?.at ?? this.host.start;
    return this.#steer(async () => {
      this.host.pause();
      await (this.onScript ? this.host.seek(at) : this.#load(this.script, at));
      this.index = index;
    });
  }

  /** Goes on at the same moment with the script, and the run on show, in other words. */
  reword(script: string, text: string): Promise<void> {
    const { host } = this;
    return this.#steer(async () => {
      const { time: at, playing: play } = host;
      await this.#load(script, at, false);
      this.#read();
      await host.load(text, { at, play, extras: this.#extras, undoable: false });
    });
  }

  /** Gives playback, the timeline and the caption back. */
  leave(): void {
    this.host.stopAt();
    this.host.conceal();
    this.host.setCaption();
  }

  #read(): void {
    const { text, setup, start, end } = this.host;
    this.script = text;
    this.#actions = setup.actions;
    this.stops = stopsOf(setup.actions, start, end);
  }

  #load(text: string, at: number, undoable = true): Promise<void> {
    return this.host.load(text, { at, play: false, extras: this.#extras, undoable });
  }

  async #steer(work: () => Promise<void>): Promise<void> {
    this.#steering++;
    try {
      await work();
    } finally {
      this.#steering--;
    }
    await this.follow("time");
  }

  /** Among several stops at the playhead's very time, it keeps to the nearest. */
  #locate(): void {
    const { time } = this.host;
    const reached = this.stops.findLastIndex(({ at }) => at <= time);
    const first = this.stops.findIndex(({ at }) => at === time);
    const notBeyond = Math.min(this.index, reached);
    if (this.onScript) this.index = first < 0 ? reached : Math.max(first, notBeyond);
    else this.index = notBeyond;
  }

  /** Makes playback halt at the next stop, and keeps the timeline from giving away what the reader is yet to be asked. */
  #arm(): void {
    const { host } = this;
    const stops = this.onScript ? this.stops : [];
    const next = stops.find(({ at }) => at > host.time);
    const seconds = next ? host.store.pace.age(this.stop?.at ?? host.start, next.at) : 0;
    host.stopAt(next?.at, clamp(seconds / longestStretch, 1, mostHurry));
    host.conceal(stops.find(({ at, verb }) => at >= host.time && (verb === "ask" || verb === "goal"))?.at);
    // Before anything has happened, the usual caption would only talk over the card.
    host.setCaption(stops[0]?.at === 0 && host.time === 0 && !host.world.note ? "" : undefined);
  }

  /** Play must not pass over stops at this same time, nor play the solution to a goal. */
  async #readerPlays(): Promise<void> {
    const { stop, stops, index, host } = this;
    if (stop?.at !== host.time || this.isLast) return;
    if (stop.verb === "goal") await this.#steer(() => this.#playWithoutSolution());
    else if (stops[index + 1].at === stop.at) await this.goTo(index + 1);
  }

  async #playWithoutSolution(): Promise<void> {
    this.host.pause();
    await this.host.act("");
    this.host.play();
  }

  /** A reader who does just what the lesson was about to do has not left it, until it is time for what-ifs. */
  #madeScriptedMove(): boolean {
    const { stop, host } = this;
    if (this.finished || this.onScript || stop?.verb !== "step" || stop.at !== host.time) return false;
    const done = this.#actions.filter(({ at }) => at <= stop.at).length;
    const made = host.setup.actions.slice(done);
    const due = this.#actions
      .slice(done)
      .filter((action) => action.at <= this.stops[this.index + 1].at && isMove(action));
    return made.length === 1 && due.length === 1 && made[0].source === due[0].source;
  }
}
