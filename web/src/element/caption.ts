import { css, html } from "lit";
import { type FeatureModule, loadFeature } from "../features/registry.ts";
import type { Change } from "../host.ts";
import { define, Part } from "./part.ts";

/** Milliseconds for which a caption stays at the least while a run plays, so that none only flashes by. */
const shortestStay = 800;

/** The line below the stage, which a screen reader also hears. */
export class Caption extends Part {
  static override styles = [
    Part.styles,
    css`
      :host { display: grid; place-items: center; min-height: calc(2.7em + 8px); padding: 4px 16px; font-size: clamp(15px, 1.45cqw, 30px); line-height: 1.35; }
      p { max-width: 62em; margin: 0; text-align: center; text-wrap: balance; overflow-wrap: anywhere; }
      @container (max-width: 520px) { :host { min-height: calc(4.05em + 8px); padding: 4px 10px; font-size: 14px; } }
    `,
  ];

  #text = "";
  #shownAt = 0;
  #glossary?: FeatureModule;
  #glossaryAsked = false;

  protected override hostChanged(change: Change): void {
    const tooSoon =
      this.host.playing &&
      (change === "time" || change === "cursor") &&
      performance.now() - this.#shownAt < shortestStay;
    if (change === "look" || (!tooSoon && this.host.caption !== this.#text)) this.requestUpdate();
  }

  /** An embed loads the glossary only once the reader reaches for it. */
  async #loadGlossary(): Promise<void> {
    if (this.#glossaryAsked) return;
    this.#glossaryAsked = true;
    this.#glossary = await loadFeature("glossary", this.host).catch(() => undefined);
    this.requestUpdate();
  }

  protected override firstUpdated(): void {
    if (this.host.element.full) this.#loadGlossary();
    for (const type of ["pointerenter", "focusin"])
      this.host.element.addEventListener(type, () => this.#loadGlossary(), { once: true });
  }

  override render() {
    this.#text = this.host.caption;
    this.#shownAt = performance.now();
    // A number stays on the line of its unit.
    const text = this.#text.replace(/(\d) (m?s)\b/g, "$1\u00a0$2");
    return html`<p aria-live="polite" aria-atomic="true">${this.#glossary?.decorate(this.host, text) ?? text}</p>`;
  }
}

define("fle-caption", Caption);
