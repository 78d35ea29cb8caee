import { css, html, LitElement, nothing } from "lit";
import { define } from "../../element/part.ts";

const margin = 8;

/** A word that shows its meaning on hover, focus or touch. */
class Term extends LitElement {
  static override properties = { meaning: { attribute: false }, open: { state: true } };
  static override styles = css`
    .word { border-radius: 2px; text-decoration: underline dotted var(--muted) 1px; text-underline-offset: 0.22em; cursor: help; }
    .word:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
    [popover] {
      inset: auto;
      box-sizing: border-box;
      width: max-content;
      max-width: min(24em, 100vw - ${2 * margin}px);
      margin: 0;
      padding: 8px 12px;
      border: 0;
      border-radius: 8px;
      background: var(--ink);
      color: var(--background);
      font: 400 14px / 1.4 var(--fle-font, Inter, system-ui, sans-serif);
      text-align: left;
      text-wrap: wrap;
    }
  `;

  declare meaning: string;
  declare open: boolean;
  #listening?: AbortController;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listening?.abort();
    this.open = false;
  }

  override render() {
    const show = () => {
      this.open = true;
    };
    const hide = () => {
      this.open = false;
    };
    // A finger leaves as soon as it lifts, so a touch keeps it open by the focus that it gives.
    const leave = () => this.matches(":focus-within") || hide();
    const tip = this.open ? html`<span popover="manual" aria-hidden="true">${this.meaning}</span>` : nothing;
    // No space may come between these tags: it would show in the middle of a sentence.
    return html`<span @pointerenter=${show} @pointerleave=${leave}><span class="word" tabindex="0" aria-description=${this.meaning}
      @focus=${show} @click=${show} @blur=${hide}><slot></slot></span>${tip}</span>`;
  }

  protected override updated(): void {
    this.#listening?.abort();
    const tip = this.renderRoot.querySelector<HTMLElement>("[popover]");
    if (!tip || !this.isConnected) return;
    tip.togglePopover(true);
    this.#place(tip);
    this.#listening = new AbortController();
    const options = { capture: true, passive: true, signal: this.#listening.signal };
    addEventListener("keydown", ({ key }) => key === "Escape" && Object.assign(this, { open: false }), options);
    // A scroll inside a shadow root reaches no further than that root.
    for (let root = this.getRootNode(); ; root = root.host.getRootNode()) {
      root.addEventListener("scroll", () => this.#place(tip), options);
      if (!(root instanceof ShadowRoot)) break;
    }
  }

  /** It touches the word, so that the pointer can move on to it. */
  #place(tip: HTMLElement): void {
    const word = this.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = tip;
    const furthest = document.documentElement.clientWidth - width - margin;
    tip.style.left = `${Math.max(margin, Math.min(word.left + word.width / 2 - width / 2, furthest))}px`;
    tip.style.top = `${word.top - height >= margin ? word.top - height : word.bottom}px`;
  }
}

define("fle-term", Term);
