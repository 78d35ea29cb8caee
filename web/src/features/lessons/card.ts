import { html, nothing, type TemplateResult } from "lit";
import { icons } from "../../element/icons.ts";
import { failureOf } from "../../engine/client.ts";
import type { Change } from "../../host.ts";
import { FeatureElement } from "../feature.ts";
import { type FeatureModule, loadFeature } from "../registry.ts";
import { cardStyles } from "./card-styles.ts";
import { Guide } from "./guide.ts";
import { fill, fragmentOf, lessons, loadTemplate, markFinished, reword } from "./library.ts";
import { isStop, type Stop } from "./stops.ts";

/** A button: the key of its label in the lessons' section, and what it does. */
type Command = [label: string, run: () => unknown];

/** What the card shows. There is always a main button, so that the focus has somewhere to stay. */
interface Face {
  words: unknown;
  choices?: Stop["choices"];
  others: Command[];
  main: Command;
}

/** The card below the stage. Its `data` is a lesson's name; without one, it presents the scenario that is loaded. */
export class LessonCard extends FeatureElement<string> {
  static override styles = [FeatureElement.styles, cardStyles];

  #guide?: Guide;
  #template = "";
  /** The lesson in the language that was last asked for. */
  #filled = "";
  #glossary?: FeatureModule;
  #problem = "";
  #hints = 0;
  #marked = false;
  /** What the last render depended on among the things that playback changes. */
  #shown = "";

  get #full(): boolean {
    return this.host.element.hasAttribute("full");
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#attempt(() => (this.#guide ? this.#guide.follow("time") : this.#open()));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#guide?.leave();
    if (this.data && this.#full && location.hash === fragmentOf(this.data))
      history.replaceState(history.state, "", location.pathname + location.search);
  }

  async #open(): Promise<void> {
    const { host, data: name } = this;
    this.#problem = "";
    if (name && !lessons.includes(name)) return;
    if (name) {
      this.#template = await loadTemplate(host, name);
      if (!this.isConnected) return;
      const text = fill(this.#template, name, host.t);
      this.#filled = text;
      await host.load(text, { at: 0, play: false, extras: { lesson: { name, text } } });
      if (!this.isConnected || host.text !== text) return;
    }
    this.#adopt();
    await this.#translate();
    // The tour explains its own words.
    if (name !== "tour") this.#glossary = await loadFeature("glossary", host).catch(() => undefined);
  }

  #adopt(): void {
    const { host } = this;
    this.#guide?.leave();
    this.#hints = 0;
    const wanted = host.source === "simulation" && !host.extras.lessonDismissed && host.setup.actions.some(isStop);
    this.#guide = wanted ? new Guide(host) : undefined;
    if (!this.#guide?.stops.length) host.close("lessons");
    else if (host.playing && this.#guide.stop?.at === host.time) host.pause();
  }

  async #translate(): Promise<void> {
    const { host, data: name } = this;
    const guide = this.#guide;
    if (!name || !guide) return;
    const text = fill(this.#template, name, host.t);
    if (text === this.#filled) return;
    this.#filled = text;
    host.extras.lesson = { name, text };
    await guide.reword(text, reword(host.text, guide.script, text));
  }

  protected override hostChanged(change: Change): void {
    const guide = this.#guide;
    const replaced = guide && change === "run" && !guide.ownsRun;
    if (replaced && this.data) this.#giveWay();
    else if (replaced) this.#adopt();
    else if (change === "look") this.#attempt(() => this.#translate());
    else if (guide && change !== "layout") this.#follow(guide, change);
    if (change !== "time" && change !== "cursor") this.requestUpdate();
  }

  async #follow(guide: Guide, change: Change): Promise<void> {
    await guide.follow(change).catch((cause) => this.#fail(cause));
    if (this.#progress !== this.#shown) this.requestUpdate();
  }

  get #progress(): string {
    const guide = this.#guide;
    return `${guide?.index} ${guide?.between} ${guide?.goalVerdict}`;
  }

  /** Another run has taken the named lesson's place. If it has stops of its own, they get a card without a name. */
  #giveWay(): void {
    const { host } = this;
    this.#guide?.leave();
    this.#guide = undefined;
    host.close("lessons");
    if (host.setup.actions.some(isStop)) host.open("lessons");
  }

  async #attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (cause) {
      this.#fail(cause);
    }
    this.requestUpdate();
  }

  #fail(cause: unknown): void {
    this.#problem = this.host.t("core.failure.load", { message: failureOf(cause).message });
    if (this.#guide) this.host.notify(this.#problem);
  }

  #dismiss(): void {
    // The run still has its steps, and every action would bring the card back.
    this.host.extras.lessonDismissed = true;
    delete this.host.extras.lesson;
    this.host.close("lessons");
  }

  /** The button that had the focus may go, and a keyboard must not lose its place. */
  async #press(run: () => unknown): Promise<void> {
    await this.#attempt(run);
    await this.updateComplete;
    if (!this.shadowRoot?.activeElement)
      this.renderRoot.querySelector<HTMLElement>(".main")?.focus({ preventScroll: true });
  }

  protected override updated(): void {
    if (this.#marked || !this.data || !this.#guide?.finished || !this.#full) return;
    this.#marked = true;
    markFinished(this.data);
  }

  override render() {
    const { t, setup } = this.host;
    const guide = this.#guide;
    this.#shown = this.#progress;
    const face = guide?.stops.length ? this.#face(guide) : this.#trouble();
    if (!face) return nothing;
    const button = ([label, run]: Command, style: string) =>
      html`<button class=${style} @click=${() => this.#press(run)}>${t(label)}</button>`;
    const counted = guide?.onScript && guide.index >= 0 && !guide.challenged;
    const choices = face.choices?.map(
      ({ text }, choice) => html`<button @click=${() => this.#press(() => guide?.answer(choice))}>${text}</button>`,
    );
    return html`<section aria-labelledby="title">
      <header>
        <h2 id="title">${(guide && setup.title) || t("lessons.untitled")}</h2>
        ${counted ? html`<span>${t("lessons.progress", { number: guide.index + 1, total: guide.stops.length })}</span>` : nothing}
        ${this.#full && this.host.source !== "none" ? html`<button class="quiet" aria-label=${t("lessons.close")} @click=${this.#dismiss}>${icons.close}</button>` : nothing}
      </header>
      <div class="words" id="words" aria-live="polite">${face.words}</div>
      ${choices ? html`<div class="choices" role="group" aria-labelledby="words">${choices}</div>` : nothing}
      <footer>
        ${face.others.map((command) => button(command, "quiet"))}
        ${button(face.main, choices ? "main quiet" : "main primary")}
      </footer>
    </section>`;
  }

  #trouble(): Face | undefined {
    const { host, data: name } = this;
    if (this.#problem)
      return { words: html`<p>${this.#problem}</p>`, others: [], main: ["core.failure.retry", () => this.#open()] };
    if (!name || lessons.includes(name)) return undefined;
    const words = html`<p>${host.t("lessons.unknown", { name: name.slice(0, 60) })}</p>`;
    return { words, others: [], main: ["lessons.tour", () => this.#go("tour")] };
  }

  #face(guide: Guide): Face {
    const { host } = this;
    const { stop, index } = guide;
    const back: Command[] = index > 0 || guide.between ? [["lessons.back", () => guide.back()]] : [];
    if (stop && guide.challenged) return this.#goalFace(guide, stop);
    if (!guide.onScript) {
      const suggestion = guide.finished ? this.#paragraphs(guide.stops.at(-1)).slice(1) : [];
      const words = html`<p>${host.t("lessons.whatIf")}</p>${suggestion}`;
      return { words, others: [["lessons.return", () => guide.back()]], main: this.#playOrPause() };
    }
    if (guide.between) {
      const choice = stop?.choices[guide.answers.get(index) ?? -1]?.text;
      const words = html`<div class="muted">${this.#paragraphs(stop)}</div>
        ${choice === undefined ? nothing : html`<p>${host.t("lessons.watching", { choice })}</p>`}`;
      const skip: Command = ["lessons.skip", () => guide.goTo(index + 1)];
      return { words, others: back, main: host.playing ? skip : ["lessons.resume", () => guide.next()] };
    }
    if (!stop) return { words: nothing, others: [], main: ["lessons.begin", () => guide.next()] };
    const words = html`${this.#verdict(guide)}${this.#paragraphs(stop)}`;
    if (stop.verb === "ask")
      return { words, choices: stop.choices, others: back, main: ["lessons.show", () => guide.next()] };
    return { words, others: back, main: guide.isLast ? this.#onward(guide) : ["lessons.next", () => guide.next()] };
  }

  #goalFace(guide: Guide, goal: Stop): Face {
    const { host } = this;
    const verdict = guide.goalVerdict;
    const others: Command[] = [];
    if (!guide.onScript) others.push(["lessons.again", () => guide.back()]);
    else if (guide.index > 0) others.push(["lessons.back", () => guide.back()]);
    const hintsLeft = !verdict && this.#hints < goal.hints.length;
    if (hintsLeft) others.push(["lessons.goal.hint", () => this.#hints++]);
    else if (!guide.isLast) others.push(["lessons.goal.solution", () => guide.next()]);

    const hint = goal.hints[Math.min(this.#hints, goal.hints.length) - 1];
    const news = verdict
      ? html`<p class="verdict ${verdict === "met" ? "good" : "wrong"}">${host.t(`lessons.goal.${verdict}`)}</p>`
      : hint && html`<p><span class="label">${host.t("lessons.goal.hint")}</span> ${this.#decorate(hint)}</p>`;
    const words = html`${this.#verdict(guide)}${this.#paragraphs(goal)}${news}`;
    if (verdict === "ruledOut" && host.canUndo)
      return { words, others, main: ["lessons.goal.undo", () => host.undo()] };
    if (verdict !== "met") return { words, others, main: this.#playOrPause() };
    const more = guide.stops.slice(guide.index + 1).some(({ verb }) => verb === "ask" || verb === "goal");
    return { words, others, main: more ? ["lessons.next", () => guide.next()] : this.#onward(guide) };
  }

  /** How the question at the stop before turned out. */
  #verdict({ stops, index, answers }: Guide): TemplateResult | typeof nothing {
    const { t } = this.host;
    const question = stops[index - 1];
    if (question?.verb !== "ask") return nothing;
    const chosen = question.choices[answers.get(index - 1) ?? -1];
    const right = chosen?.right ? [chosen] : question.choices.filter((choice) => choice.right);
    const answer = right.map(({ text }) => text).join(" / ");
    if (!chosen) return html`<p class="verdict">${t("lessons.answer", { answer })}</p>`;
    return chosen.right
      ? html`<p class="verdict good">${t("lessons.right", { answer })}</p>`
      : html`<p class="verdict wrong">${t("lessons.wrong", { answer })}</p>`;
  }

  /** A stop's text. Lines after the first stand out, as something to try. */
  #paragraphs(stop?: Stop): TemplateResult[] {
    const { t } = this.host;
    if (!stop) return [];
    const [first, ...rest] = (stop.verb === "end" ? t("lessons.end") : stop.text).split("\n");
    const label = { ask: t("lessons.predict"), goal: t("lessons.goal.label"), step: "", end: "" }[stop.verb];
    return [
      html`<p>${label && html`<span class="label">${label}</span> `}${this.#decorate(first)}</p>`,
      ...rest.map((line) => html`<p class="suggestion">${line}</p>`),
    ];
  }

  #decorate(text: string): TemplateResult | string {
    return this.#glossary?.decorate(this.host, text) ?? text;
  }

  #playOrPause(): Command {
    const { host } = this;
    return host.playing ? ["lessons.pause", () => host.pause()] : ["lessons.play", () => host.play()];
  }

  /** The full page goes on to the next lesson. An embed keeps to the one that its writer chose. */
  #onward(guide: Guide): Command {
    const next = this.data && this.#full && lessons[lessons.indexOf(this.data) + 1];
    return next ? ["lessons.nextLesson", () => this.#go(next)] : ["lessons.again", () => guide.restart()];
  }

  #go(name: string): void {
    if (this.#full) location.hash = fragmentOf(name);
    else this.host.open("lessons", name);
  }
}
