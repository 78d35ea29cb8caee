import { html, nothing, type TemplateResult } from "lit";
import { failureOf, GoModule } from "../../engine/client.ts";
import type { Host } from "../../host.ts";
import { FeatureElement } from "../feature.ts";
import { countLeading } from "../log/lines.ts";
import { Reading, type Replayed, storeOf } from "./reading.ts";
import { clockDate, clockTime, type Line, type LogMethods, type Replay, replayOf } from "./replayed.ts";
import { replayStyles } from "./styles.ts";

/** `host.extras.whatIf`, for a scenario that was made from a replay. */
interface WhatIf extends Replayed {
  at: number;
  assumed: Line[];
}

const linesPerPage = 100;
const keyLine = /^(elected|established|leads|stuck|noLeaderAtEnd|exits|complains)/;
/** Notes that change how the story is to be read, and so are not folded away. */
const urgentNote = /^note\.(unreadable|damaged|groups|strangers|ahead|behind|unsteady)/;
const wordedFailures = ["notALog", "noElection", "tooMany", "terminated"];

/** The files that each playground is reading, or has just failed to read. */
const readings = new WeakMap<Host, Reading>();

/** Reads logs in the browser and replays them. `ensemble` is scenario text for the configuration that came with them. */
export async function openLogs(host: Host, files: File[], ensemble = ""): Promise<void> {
  readings.get(host)?.module.terminate();
  const reading = new Reading(files);
  readings.set(host, reading);
  const [replayed] = await Promise.all([reading.run(ensemble), host.open("replay", {})]);
  if (replayed) await show(host, replayed, 0);
}

async function show(host: Host, { replay, recording }: Replayed, at: number): Promise<void> {
  const reading = readings.get(host);
  const store = await storeOf(recording);
  // Other files may have been given since.
  if (readings.get(host) !== reading) return;
  readings.delete(host);
  host.loadRecording(recording, { store, at, play: false, extras: { replay } });
  host.close("lessons");
  await host.open("replay", {});
}

function timeOf(line: Line): number {
  return Math.round(line.atMs * 1000);
}

/** The story that logs tell. */
export default class ReplayPanel extends FeatureElement {
  static override styles = [FeatureElement.styles, replayStyles];

  /** The page of a long story that the reader turned to. Without one, it is the playhead's. */
  #page?: number;
  #followed?: string | null;

  override connectedCallback(): void {
    super.connectedCallback();
    const reading = readings.get(this.host);
    if (reading) reading.onChange = () => this.requestUpdate();
  }

  override render(): TemplateResult {
    const replay = replayOf(this.host);
    const whatIf = this.host.extras.whatIf as WhatIf | undefined;
    const reading = readings.get(this.host);
    if (reading) return reading.failure ? this.#renderFailure(reading) : this.#renderProgress(reading);
    if (replay) return this.#renderStory(replay);
    return whatIf ? this.#renderWhatIf(whatIf) : html`<p class="muted">${this.host.t("replay.empty")}</p>`;
  }

  /** Keeps the present moment in view as it changes. Only the panel scrolls, never the page. */
  protected override updated(): void {
    const moment = this.renderRoot.querySelector("[aria-current=true]");
    const panel = this.parentElement;
    if (!moment || !panel || moment.textContent === this.#followed) return;
    this.#followed = moment.textContent;
    const [inner, outer] = [moment.getBoundingClientRect(), panel.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom)
      panel.scrollTop += inner.top - outer.top - outer.height / 3;
  }

  #renderProgress({ progress, size, module }: Reading): TemplateResult {
    const { t } = this.host;
    const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
    const reading = t("replay.reading", { done: megabytes(progress), size: megabytes(size) });
    return html`
      <p>${progress < size ? reading : t("replay.replaying")}</p>
      <progress aria-label=${t("replay.progress")} max=${size} .value=${progress}></progress>
      <p class="muted">${t("replay.private")}</p>
      <button ?disabled=${Boolean(module.ended)} @click=${() => module.terminate()}>${t("replay.cancel")}</button>
    `;
  }

  #renderFailure({ failure }: Reading): TemplateResult {
    const { t } = this.host;
    const code = wordedFailures.find((each) => each === failure?.code);
    const notes: Line[] = (code && JSON.parse(failure?.values?.[0] ?? "null")) || [];
    return html`
      <p class="bad" role="alert">${code ? t(`replay.failure.${code}`) : t("replay.failure.other", { message: failure?.message ?? "" })}</p>
      ${this.#renderList(notes)}
      ${replayOf(this.host) ? html`<button class="more" @click=${this.#dismissFailure}>${t("replay.back")}</button>` : nothing}
    `;
  }

  #dismissFailure(): void {
    readings.delete(this.host);
    this.requestUpdate();
  }

  #renderStory(replay: Replay): TemplateResult {
    const { t } = this.host;
    const { leaders, notes } = replay.story;
    const names = leaders.slice(-8).map((leader) => t("replay.leader", leader));
    if (leaders.length > names.length) names.unshift("…");
    return html`
      <div class="row top">
        <p class="key">${names.length ? t("replay.leaders", { leaders: names.join(" → ") }) : t("replay.noLeaders")}</p>
        <button title=${t("replay.whatIfHint")} @click=${() => this.#whatIf(replay)}>${t("replay.whatIf")}</button>
      </div>
      ${this.#renderList(notes.filter((note) => urgentNote.test(note.code)))}
      <details>
        <summary class="muted">${t("replay.notes")}</summary>
        ${this.#renderList(notes.filter((note) => !urgentNote.test(note.code)))}
        <p class="muted">${t("replay.aboutInferred")} ${t("replay.private")}</p>
      </details>
      ${this.#renderMoments(replay)}
    `;
  }

  #renderMoments(replay: Replay): TemplateResult {
    const { t, time } = this.host;
    const { story } = replay;
    const lines = story.story;
    const present = countLeading(lines.length, (index) => timeOf(lines[index]) <= time) - 1;
    const page = this.#page ?? Math.floor(Math.max(present, 0) / linesPerPage);
    const first = page * linesPerPage;
    const turn = (to: number, label: string): TemplateResult =>
      html`<button class="more" @click=${() => {
        this.#page = to;
        this.requestUpdate();
      }}>${label}</button>`;
    return html`
      ${page > 0 ? turn(page - 1, t("replay.earlier", { lines: first })) : nothing}
      <ol>
        ${lines.slice(first, first + linesPerPage).map((line, place, shown) => {
          const date = clockDate(story, timeOf(line));
          return html`<li>
            ${place === 0 || date !== clockDate(story, timeOf(shown[place - 1])) ? html`<h2 class="date">${date}</h2>` : nothing}
            ${this.#renderMoment(replay, line, first + place === present)}
          </li>`;
        })}
      </ol>
      ${first + linesPerPage < lines.length ? turn(page + 1, t("replay.later", { lines: lines.length - first - linesPerPage })) : nothing}
    `;
  }

  #renderMoment(replay: Replay, line: Line, present: boolean): TemplateResult {
    const { host } = this;
    const goThere = async (): Promise<void> => {
      this.#page = undefined;
      host.pause();
      await host.seek(timeOf(line));
    };
    const showLine = async (): Promise<void> => {
      await goThere();
      await host.open("log", {
        file: replay.files.indexOf(line.file ?? ""),
        line: line.line,
        cursor: host.world.cursor,
      });
    };
    return html`
      <div class="moment" aria-current=${present}>
        <div class="row">
          <button class="quiet mono time" title=${host.t("replay.goThere")} @click=${goThere}>${clockTime(replay.story, timeOf(line))}</button>
          ${line.line ? html`<button class="quiet place" title=${host.t("replay.showLine")} @click=${showLine}>${line.file}:${line.line}</button>` : nothing}
        </div>
        <p class=${keyLine.test(line.code) ? "key" : ""}>${this.#word(line)}</p>
        ${this.#renderList(line.details)}
      </div>
    `;
  }

  #renderList(lines: Line[] = []): TemplateResult | typeof nothing {
    if (lines.length === 0) return nothing;
    return html`<ul>
      ${lines.map((line) => html`<li>${line.line ? html`<code>${line.file}:${line.line}</code> ` : nothing}${this.#word(line)}${this.#renderList(line.details)}</li>`)}
    </ul>`;
  }

  #word({ code, values, inferred }: Line): TemplateResult {
    const { t } = this.host;
    return html`${t(`replay.line.${code}`, values)} ${inferred ? html`<span class="inferred">${t("replay.inferred")}</span>` : nothing}`;
  }

  async #whatIf(replay: Replay): Promise<void> {
    const { host } = this;
    const at = Math.round(host.time);
    const recording = { text: host.text, setup: host.setup, events: host.store.bytes };
    const module = new GoModule<LogMethods>("logs");
    try {
      const { text, assumed } = await module.call("whatIf", recording.text, recording.events, at);
      const whatIf: WhatIf = { replay, recording, at, assumed: [...replay.story.assumed, ...JSON.parse(assumed)] };
      await host.load(text, { play: false, extras: { whatIf } });
    } catch (cause) {
      host.notify(await host.explain(failureOf(cause)));
    } finally {
      module.terminate();
    }
  }

  #renderWhatIf({ replay, recording, at, assumed }: WhatIf): TemplateResult {
    const { t } = this.host;
    return html`
      <h2>${t("replay.whatIfTitle", { time: clockTime(replay.story, at) })}</h2>
      <p>${t("replay.assumed")}</p>
      ${this.#renderList(assumed)}
      <button class="more" @click=${() => show(this.host, { replay, recording }, at)}>${t("replay.back")}</button>
    `;
  }
}
