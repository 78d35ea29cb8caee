import { type CSSResultGroup, LitElement } from "lit";
import { controlStyles } from "../element/control-styles.ts";
import type { Change, Host } from "../host.ts";

/** An element that shows part of a playground, and renders again when that changes. */
export class FeatureElement<Data = unknown> extends LitElement {
  static override styles: CSSResultGroup = controlStyles;

  /** Set before the element is connected. */
  host!: Host;
  /** What was passed to `host.open`. Opening it with other data makes a new element. */
  data?: Data;

  #unsubscribe?: () => void;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#unsubscribe = this.host.subscribe((change) => this.hostChanged(change));
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#unsubscribe?.();
  }

  /** Renders again on everything but the bare passing of time. Override it to draw each frame, or to render less. */
  protected hostChanged(change: Change): void {
    if (change !== "time") this.requestUpdate();
  }
}
