import { sharpContext, watchSize } from "../../element/canvas.ts";
import type { Change } from "../../host.ts";
import type { Size } from "../../stage/look.ts";
import type { Pen } from "../../stage/shapes.ts";
import { FeatureElement } from "../feature.ts";
import type { View } from "./sketch.ts";

/** A panel with one canvas, which it draws on every frame of playback and on no other. */
export abstract class DrawnPanel extends FeatureElement {
  protected size: Size = { width: 0, height: 0 };
  #unwatch?: () => void;

  protected abstract draw(pen: Pen, view: View): void;

  protected get view(): View {
    const { store, world, time, look } = this.host;
    return { store, world, time, look, size: this.size };
  }

  protected override hostChanged(change: Change): void {
    if (change !== "time") this.requestUpdate();
    else if (!this.isUpdatePending) this.redraw();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#unwatch?.();
    this.#unwatch = undefined;
  }

  protected override updated(): void {
    const canvas = this.renderRoot.querySelector("canvas");
    if (canvas && this.isConnected) {
      this.#unwatch ??= watchSize(canvas, (size) => {
        this.size = size;
        this.redraw();
      });
    }
    this.redraw();
  }

  protected redraw(): void {
    const canvas = this.renderRoot.querySelector("canvas");
    const pen = canvas && sharpContext(canvas, this.size);
    if (!pen) return;
    // The theme's background may be transparent.
    pen.clearRect(0, 0, this.size.width, this.size.height);
    this.draw(pen, this.view);
  }
}
