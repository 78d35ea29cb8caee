import { FeatureElement } from "../features/feature.ts";
import type { Size } from "../stage/look.ts";
import { watchSize } from "./canvas.ts";
import type { PlaygroundHost } from "./playground-host.ts";

/** One of the element's own parts, which sees more of the host than features do. */
export class Part<Data = unknown> extends FeatureElement<Data> {
  declare host: PlaygroundHost;
}

/** A part that draws, and so must know its size. */
export abstract class DrawnPart extends Part {
  protected size: Size = { width: 0, height: 0 };
  #unwatch?: () => void;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#unwatch = watchSize(this, (size) => {
      this.size = size;
      this.requestUpdate();
      // Drawing in this same frame keeps a resized canvas from flashing.
      this.performUpdate();
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#unwatch?.();
  }
}

/** Defines an element, unless a second copy of the script already has. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, element);
}

/**
 * Counts tenths of a second. The clock and the playhead move on this beat while a run plays: a browser without a GPU
 * redraws the one rectangle that holds all of a frame's changes, which in other frames then stays within the stage.
 */
export function beat(): number {
  return Math.floor(Number(document.timeline.currentTime) / 100);
}
