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
