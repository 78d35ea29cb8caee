import { css, html, nothing, type TemplateResult } from "lit";
import type { Change } from "../host.ts";
import { formatTime } from "../words/format.ts";
import { icons } from "./icons.ts";
import { beat, define, Part } from "./part.ts";
import "./timeline.ts";

const fixedPaces = [0.001, 0.01, 0.1, 1, 10];

/** The bar below the stage. */
export class Controls extends Part {
  static override styles = [
    Part.styles,
    css`
      :host { display: flex; flex-wrap: wrap; align-items: center; gap: 0 12px; padding: 6px 12px; }
      .group { display: flex; align-items: center; gap: 2px; }
      .last { margin-left: auto; }
      button { width: 36px; height: 36px; padding: 0; }
      .primary { margin: 0 2px; width: 40px; height: 40px; border-radius: 50%; }
      .clock { display: flex; flex-direction: column; justify-content: center; width: 6.6em; height: 36px; contain: strict; line-height: 1.25; white-space: nowrap; font-variant-numeric: tabular-nums; }
      .rate { font-size: 0.8em; color: var(--muted); }
      select { max-width: 110px; padding: 0 2px; }
      fle-timeline { flex: 1 1 200px; margin: 2px 4px 0; }
      @container (max-width: 680px) {
        :host { gap: 0 4px; padding: 4px 8px 6px; }
        fle-timeline { order: -1; flex-basis: 90%; }
        button { width: 32px; }
        .clock { width: 78px; }
      }
    `,
  ];

  #clockReadAt = 0;

  protected override hostChanged(change: Change): void {
    if (change !== "time" && change !== "cursor" && change !== "events") this.requestUpdate();
    else if (!this.host.playing || beat() !== this.#clockReadAt) this.#readClock();
  }

  protected override updated(): void {
    this.#readClock();
  }

  #readClock(): void {
    this.#clockReadAt = beat();
    const [time, rate] = this.renderRoot.querySelectorAll(".clock > span");
    if (!time) return;
    time.textContent = formatTime(this.host.time);
    const text = this.#rate();
    if (rate.textContent !== text) rate.textContent = text;
  }

  /** Says how far the pace is from real time. */
  #rate(): string {
    const { t, store, time, pace, playing, ended, source } = this.host;
    if (source === "none") return "";
    if (!playing) return t(ended ? "core.pace.ended" : "core.pace.paused");
    if (source === "live") return t("core.pace.live");
    const speed = pace === "auto" ? (1e-6 * this.host.hurry) / store.pace.age(time, time + 1) : pace;
    const factor = Number(Math.max(speed, 1 / speed).toPrecision(speed > 0.1 && speed < 10 ? 1 : 2));
    return t(factor === 1 ? "core.pace.real" : speed < 1 ? "core.pace.slower" : "core.pace.faster", { factor });
  }

  override render() {
    const { host } = this;
    const { t, playing, controls } = host;
    const live = host.source === "live";
    const button = (control: string, label: string, picture: TemplateResult, act: () => unknown, enabled = true) =>
      controls.has(control)
        ? html`<button class=${control === "play" ? "primary" : "quiet"} aria-label=${label} title=${label} ?disabled=${!enabled}
            @click=${() => host.attempt(act())}>${picture}</button>`
        : nothing;
    const playground = host.element;
    return html`
      <div class="group">
        ${button("rewind", t("core.controls.rewind"), icons.rewind, () => playground.seek(0))}
        ${button("step", t("core.controls.back"), icons.back, () => playground.step(-1))}
        ${button("play", t(playing ? "core.controls.pause" : "core.controls.play"), playing ? icons.pause : icons.play, () => (playing ? playground.pause() : playground.play()))}
        ${button("step", t("core.controls.forward"), icons.forward, () => playground.step(1))}
      </div>
      ${controls.has("clock") ? html`<div class="clock"><span></span><span class="rate"></span></div>` : nothing}
      ${controls.has("pace") && !live ? this.#paceChoice() : nothing}
      ${controls.has("timeline") ? html`<fle-timeline .host=${host}></fle-timeline>` : nothing}
      <div class="group last">
        ${live ? nothing : button("undo", t("core.controls.undo"), icons.undo, () => playground.undo(), host.canUndo)}
        ${live ? nothing : button("reset", t("core.controls.reset"), icons.reset, () => playground.reset())}
        ${host.has("share") && !live ? button("open", t("core.controls.open"), icons.open, () => host.openFullPage(), host.source === "simulation") : nothing}
      </div>`;
  }

  #paceChoice() {
    const { host } = this;
    const choose = ({ target }: Event) => {
      host.pace = Number((target as HTMLSelectElement).value) || "auto";
    };
    const paces = new Set(["auto", ...fixedPaces, host.pace]);
    return html`<select class="quiet" aria-label=${host.t("core.pace.label")} title=${host.t("core.pace.label")} @change=${choose}>
      ${[...paces].map((pace) => html`<option value=${pace} .selected=${pace === host.pace}>${pace === "auto" ? host.t("core.pace.auto") : `${pace}×`}</option>`)}
    </select>`;
  }
}

define("fle-controls", Controls);
