import { html, nothing } from "lit";
import { failureOf } from "../../engine/client.ts";
import type { Change, Host } from "../../host.ts";
import { candidateColour } from "../../stage/look.ts";
import { saveFile } from "../download.ts";
import { FeatureElement } from "../feature.ts";
import { count, histogram, type Pen, sweepBars, sweepWinners, winners } from "./charts.ts";
import { Exploration } from "./exploration.ts";
import { findings, safeguards, verdict } from "./findings.ts";
import { Choices, renderChoices } from "./form.ts";
import type { Measure, Survey } from "./methods.ts";
import { exploreStyles } from "./styles.ts";

/** What a playground keeps while its panel is closed. */
class Desk {
  readonly choices = new Choices();
  exploration?: Exploration;
  /** The scenario that was on the stage when the exploration began, and its ids by seat. */
  subject = { text: "", ids: [] as number[] };
  /** The run that the panel last put on the stage, and what it is. */
  shown = { text: "", label: "" };
  redraw = () => {};
}

const desks = new WeakMap<Host, Desk>();

/** Plays the scenario over many seeds, and charts the results. */
export default class Explore extends FeatureElement {
  static override styles = [FeatureElement.styles, exploreStyles];

  #desk!: Desk;
  /** Counts the runs asked for, so that only the last is shown. It is ahead of `#opened` while one is on its way. */
  #asked = 0;
  #opened = 0;

  override connectedCallback(): void {
    this.#desk = desks.get(this.host) ?? new Desk();
    desks.set(this.host, this.#desk);
    this.#desk.redraw = () => this.requestUpdate();
    super.connectedCallback();
  }

  protected override hostChanged(change: Change): void {
    if (change === "run" || change === "look") this.requestUpdate();
  }

  /** Looking at one of the runs does not change what is being explored. */
  get #sameSubject(): boolean {
    return [this.#desk.shown.text, this.#desk.subject.text].includes(this.host.text);
  }

  async #explore(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const { host } = this;
    const desk = this.#desk;
    const cancels = desk.exploration?.busy;
    desk.exploration?.close();
    if (cancels) return;
    if (!this.#sameSubject) desk.subject = { text: host.text, ids: host.setup.members.map(({ id }) => id) };
    desk.shown.label = "";
    const exploration = new Exploration(desk.choices.request(desk.subject.text), () => desk.redraw());
    desk.exploration = exploration;
    this.requestUpdate();
    await exploration.run();
    await this.#reveal();
    const worst = exploration.survey?.worst;
    // A reader who has moved on to something else is not interrupted.
    if (worst && exploration.request.rule && host.panel === "explore" && this.#sameSubject) {
      await this.#show(worst.scenario, this.#worstLabel(worst));
    }
  }

  async #show(scenario: string | Promise<string>, label: string): Promise<void> {
    const asked = ++this.#asked;
    this.requestUpdate();
    try {
      const text = await scenario;
      if (asked !== this.#asked) return;
      await this.host.load(text, { play: true });
      this.#desk.shown = { text, label };
      this.host.close("lessons");
    } catch (cause) {
      const failure = failureOf(cause);
      if (failure.code !== "terminated") this.host.notify(await this.host.explain(failure));
    }
    this.#opened = Math.max(this.#opened, asked);
    this.requestUpdate();
  }

  override render() {
    const { t, source } = this.host;
    const { choices, exploration } = this.#desk;
    if (source !== "simulation") return html`<p class="muted">${t("explore.needsScenario")}</p>`;
    const choose = (change: Partial<Choices>) => {
      Object.assign(choices, change);
      this.requestUpdate();
    };
    const busy = exploration?.busy ?? false;
    return html`<form @submit=${this.#explore}>
        ${renderChoices(choices, t, choose)}
        <div class="row go">
          <button class=${busy ? "" : "primary"} ?formnovalidate=${busy}>${t(busy ? "explore.cancel" : choices.mode === "break" ? "explore.search" : "explore.start")}</button>
          ${exploration?.busy ? this.#progress(exploration) : nothing}
        </div>
      </form>
      <div class="results">
        <p class="verdict" role="status">${exploration && !busy ? this.#summary(exploration) : nothing}</p>
        ${exploration?.survey?.runs ? this.#results(exploration, exploration.survey) : nothing}
        ${this.#showing()}
      </div>`;
  }

  #showing() {
    const { t, text } = this.host;
    const { shown, subject } = this.#desk;
    const staged = shown.label && shown.text === text ? t("explore.showing", { what: shown.label }) : "";
    const words = this.#asked > this.#opened ? t("explore.opening") : staged;
    const back = html`<button aria-label=${t("explore.yours")} title=${t("explore.yours")} @click=${() => this.#show(subject.text, "")}>${t("explore.back")}</button>`;
    return html`<div class="showing ${words ? "filled" : ""}"><span role="status">${words}</span>${staged ? back : nothing}</div>`;
  }

  /** Scrolls the panel, and never the page around it, so that the results are not below the fold. */
  async #reveal(): Promise<void> {
    await this.updateComplete;
    const [panel, row] = [this.parentElement, this.renderRoot.querySelector(".go")];
    if (!panel || !row) return;
    const [{ top, height }, at] = [panel.getBoundingClientRect(), row.getBoundingClientRect().top];
    if (at > top + height / 2) panel.scrollBy(0, at - top - 8);
  }

  #progress({ state, played, total }: Exploration) {
    const { t } = this.host;
    if (state === "concluding") return html`<span class="muted">${t("explore.concluding")}</span>`;
    return html`<progress aria-label=${t("explore.progress")} max=${total || 1} value=${played}></progress><span class="muted">${count(played)}</span>`;
  }

  #summary({ state, survey, request, failure, total }: Exploration) {
    const { t } = this.host;
    if (failure) {
      const refused = total === 0 && request.sweep && !failure.fatal;
      const [setting] = request.sweep.split("=");
      return html`<span class="bad">${refused ? t(`explore.badSweep.${setting}`) : t("explore.broke", { message: failure.message })}</span>`;
    }
    const cancelled = state === "cancelled" ? t("explore.cancelled") : "";
    return `${cancelled} ${survey?.runs ? verdict(survey, request, state === "done", t) : ""}`;
  }

  #results(exploration: Exploration, survey: Survey) {
    const { t } = this.host;
    const { request, state } = exploration;
    const { ids } = this.#desk.subject;
    const pen: Pen = {
      t,
      colourOf: (id) => candidateColour(survey.setting === "size" ? id - 1 : ids.indexOf(id)),
      open: (point, run, label, finding) => this.#show(exploration.scenario(point, run, finding), label),
    };
    const measures: Measure[] = [
      "downtimeMs",
      ...(request.chaos ? (["recoveryMs"] as const) : []),
      "rounds",
      "messages",
    ];
    const charts = () =>
      survey.points
        ? [sweepWinners(survey, pen), measures.map((measure) => sweepBars(survey, measure, pen))]
        : [winners(survey, pen), measures.map((measure) => histogram(survey, measure, pen))];
    const staysSafe = request.rule && state === "done" && survey.violations === 0 && !survey.sameQuorum;
    return html`${request.text && !this.#sameSubject ? html`<p class="note">${t("explore.earlier")}</p>` : nothing}
      ${request.rule ? html`<p class="note">${t("explore.brokenRule", { rule: t(`explore.rule.${request.rule}`), runs: count(survey.runs) })}</p>` : nothing}
      ${findings(survey, request, pen)}${staysSafe ? safeguards(survey, t) : nothing}
      ${request.rule ? nothing : html`<p class="note">${t("explore.hint")}</p>${charts()}`}
      ${survey.worst ? this.#worst(survey.worst, request.chaos) : nothing}`;
  }

  #worstLabel({ finding, value }: NonNullable<Survey["worst"]>): string {
    return [value, this.host.t(`explore.finding.${finding}`)].filter(Boolean).join(" · ");
  }

  #worst(worst: NonNullable<Survey["worst"]>, shrunk: boolean) {
    const { t } = this.host;
    const { scenario, real, run } = worst;
    const label = this.#worstLabel(worst);
    return html`<section><h2>${label}</h2>
      ${shrunk ? html`<p class="note">${t("explore.shrunk", { run })}</p><pre>${scenario}</pre>` : nothing}
      <div class="row">
        <button @click=${() => this.#show(scenario, label)}>${t("explore.play")}</button>
        ${real ? html`<button @click=${() => this.#show(real, t("explore.withRule"))}>${t("explore.playReal")}</button>` : nothing}
        <button @click=${() => saveFile(`run-${run}.fle`, new Blob([scenario], { type: "text/plain" }))}>${t("explore.save")}</button>
      </div></section>`;
  }
}
