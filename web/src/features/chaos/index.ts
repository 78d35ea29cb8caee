import { css, html } from "lit";
import { live } from "lit/directives/live.js";
import { failureOf, sharedModule } from "../../engine/client.ts";
import type { Change } from "../../host.ts";
import type { ExploreMethods } from "../explore/methods.ts";
import { FeatureElement } from "../feature.ts";

/** How long the ensemble is left to recover after each stretch of chaos, in microseconds. */
const respite = 1.5e6;

/** The switch that keeps adding random faults to the run on the stage. They are ordinary lines of its scenario. */
export default class Chaos extends FeatureElement {
  static override styles = [
    FeatureElement.styles,
    css`label { display: flex; align-items: center; gap: 8px; min-height: 34px; cursor: pointer; } input { margin: 0; }`,
  ];

  /** The extras of the run that has chaos, which its branches share. Undefined while the switch is off. */
  #run?: object;
  /** The text that chaos last wrote, and how many rewrites are under way. */
  #text = "";
  #pending = 0;
  #turn: Promise<void> = Promise.resolve();

  protected override hostChanged(change: Change): void {
    const { host } = this;
    if (change === "run" || change === "look") this.requestUpdate();
    if (!this.#run || this.#pending > 0) return;
    const lastAction = host.setup.actions.at(-1)?.at ?? 0;
    if (host.text !== this.#text) {
      // Chaos goes on after the reader's own action, but an undo or another scenario ends it.
      if (host.extras === this.#run && lastAction === host.time) this.#rewrite(host.playing);
      else this.#run = undefined;
    } else if (host.playing && host.time >= lastAction + Math.min(respite, host.setup.tickTime / 2)) {
      this.#rewrite(true);
    } else if (change === "playback" && host.time >= Math.max(host.end, lastAction)) {
      this.#rewrite(true);
    }
  }

  #toggle(): void {
    this.#run = this.#run ? undefined : this.host.extras;
    this.#rewrite(true, true);
    this.requestUpdate();
  }

  /** Replaces the run's future: with a stretch of chaos, or if the switch is off with the healing of everything. */
  #rewrite(play: boolean, undoable = false): void {
    this.#pending++;
    this.#turn = this.#turn.then(async () => {
      const { host } = this;
      const { text, time: at, extras } = host;
      try {
        // It must not play on into a future that is about to be replaced.
        host.pause();
        const module = sharedModule<ExploreMethods>("explore");
        const seed = Math.floor(Math.random() * 2 ** 31);
        this.#text = await (this.#run ? module.call("unleash", text, at, seed) : module.call("calm", text, at));
        if (host.text === text) await host.load(this.#text, { at, extras, play, undoable });
      } catch (cause) {
        this.#run = undefined;
        host.notify(host.t("chaos.stopped", { reason: await host.explain(failureOf(cause)) }));
      }
      this.#pending--;
      this.requestUpdate();
    });
  }

  override render() {
    const { t, source } = this.host;
    return html`<label title=${t("chaos.about")}>
      <input type="checkbox" role="switch" .checked=${live(Boolean(this.#run))} ?disabled=${source !== "simulation"} @change=${this.#toggle}>${t("chaos.label")}</label>`;
  }
}
