import { css, html, type PropertyValues } from "lit";
import { sharpContext } from "../element/canvas.ts";
import { DrawnPart, define } from "../element/part.ts";
import { noSeat } from "../events/event.ts";
import type { Change } from "../host.ts";
import { serverName } from "../words/describe.ts";
import { formatIds } from "../words/format.ts";
import { composeStage } from "./draw.ts";
import { sidesOf, type Target, targetAt } from "./hit.ts";
import { type Layout, layoutOf, type Point, widestStage } from "./layout.ts";
import type { Size } from "./look.ts";
import { Repainter } from "./repainter.ts";
import { along, distance } from "./scene.ts";

/** A pointer that moves further than this, in pixels, draws a partition. */
const shortestDrag = 40;

/** The drawing, a button over each server, and the pointer's gestures. */
export class Stage extends DrawnPart {
  static override styles = [
    DrawnPart.styles,
    css`
      :host { position: relative; overflow: hidden; }
      .figure { position: absolute; inset: 0; margin: 0 auto; touch-action: pan-y pinch-zoom; user-select: none; -webkit-user-select: none; }
      /* Its pixels are the screen’s. Smoothing them, over a fraction of one, would blur them and double the cost of a frame. */
      canvas { display: block; width: 100%; height: 100%; image-rendering: pixelated; }
      .server, .server:enabled:hover { position: absolute; min-height: 0; padding: 0; border: 0; border-radius: 50%; background: none; }
      .server:enabled:hover { box-shadow: 0 0 0 2px var(--line); }
    `,
  ];

  #names: string[] = [];
  #drag?: { from: Point; to: Point };
  #canvas?: HTMLCanvasElement | null;
  #drawQueued = false;
  readonly #repainter = new Repainter();

  /** A canvas costs by its area on every frame, so it is no wider than the figure. */
  get #figure(): Size {
    const { width, height } = this.size;
    return { width: Math.min(width, 2 * Math.round((height * widestStage) / 2) + (width % 2)), height };
  }

  get #layout(): Layout {
    return layoutOf(this.host.setup, this.#figure);
  }

  protected override hostChanged(change: Change): void {
    if (change === "time" || change === "events") this.#drawSoon();
    else if (change !== "cursor" || this.#namesChanged()) this.requestUpdate();
  }

  #namesChanged(): boolean {
    const { world, t } = this.host;
    return world.servers.some((server) => serverName(world, server, t) !== this.#names[server.seat]);
  }

  override render() {
    const { world, t } = this.host;
    const { places, radius, crowded, scale } = this.#layout;
    const side = 2 * (crowded ? radius * 1.4 : Math.max(22, radius + 13 * scale));
    this.#names = world.servers.map((server) => serverName(world, server, t));
    return html`<div class="figure" role="group" aria-label=${t("core.stage.label")} .style=${`width:${this.#figure.width}px;height:${this.#figure.height}px`}>
      <canvas aria-hidden="true" @contextrestored=${this.#repaintAll} @pointerdown=${this.#press} @pointermove=${this.#move} @pointerup=${this.#release} @pointercancel=${this.#cancel}></canvas>
      ${places.map(
        (
          place,
          seat,
        ) => html`<button class="server" aria-label=${this.#names[seat]} aria-haspopup=${this.host.offersActions ? "dialog" : "false"}
          .style=${`left:${place.x - side / 2}px;top:${place.y - side / 2}px;width:${side}px;height:${side}px`}
          @click=${() => this.#choose({ kind: "server", seat }, place, side / 2)}></button>`,
      )}
    </div>`;
  }

  protected override updated(_: PropertyValues): void {
    this.#canvas ??= this.renderRoot.querySelector("canvas");
    this.#drawSoon();
  }

  #repaintAll(): void {
    this.#repainter.forget();
    this.#drawSoon();
  }

  /** Draws once, however many changes come together. */
  #drawSoon(): void {
    if (this.#drawQueued) return;
    this.#drawQueued = true;
    queueMicrotask(() => {
      this.#drawQueued = false;
      this.#draw();
    });
  }

  #draw(): void {
    const { world, time, look, near } = this.host;
    const size = this.#figure;
    // Far from the viewport, a canvas gives its pixels back.
    const pen = this.#canvas && sharpContext(this.#canvas, near ? size : { width: 0, height: 0 }, !this.host.opaque);
    if (!pen) {
      this.#repainter.forget();
      return;
    }
    const scene = composeStage(world, time, size, look);
    const drag = this.#drag;
    if (drag && distance(drag.from, drag.to) >= shortestDrag && this.#partitions) {
      // The line goes on beyond the pointer, as the partition will.
      const stroke = sidesOf(scene.layout, drag.from, drag.to) ? look.theme.bad : look.theme.muted;
      const far = (size.width + size.height) / distance(drag.from, drag.to);
      scene.line(along(drag.from, drag.to, -far), along(drag.from, drag.to, far), { stroke, width: 2, dashes: [8, 6] });
    }
    this.#repainter.paint(pen, scene.shapes, look.theme.background, size);
  }

  get #partitions(): boolean {
    return this.host.offersActions && this.host.canAct("partition");
  }

  #targetOf(event: PointerEvent): Target | undefined {
    const { world, time, look } = this.host;
    const target = targetAt(pointOf(event), event.pointerType === "mouse" ? 7 : 14, world, time, this.#layout, look);
    return target?.kind === "link" && !(this.host.offersActions && this.host.canAct("cut")) ? undefined : target;
  }

  #press(event: PointerEvent): void {
    if (event.button !== 0) return;
    this.#drag = { from: pointOf(event), to: pointOf(event) };
    // A vote is caught where it is when the pointer goes down.
    this.#pressed = this.#targetOf(event);
    this.#canvas?.setPointerCapture(event.pointerId);
  }

  #pressed?: Target;

  #move(event: PointerEvent): void {
    if (this.#drag) {
      this.#drag.to = pointOf(event);
      this.#drawSoon();
    } else if (this.#canvas) {
      this.#canvas.style.cursor = this.#targetOf(event) ? "pointer" : this.#partitions ? "crosshair" : "";
    }
  }

  #release(event: PointerEvent): void {
    const from = this.#drag?.from;
    const to = pointOf(event);
    this.#cancel();
    if (!from) return;
    if (distance(from, to) < shortestDrag) {
      if (this.#pressed) this.#choose(this.#pressed, from, 12);
      else this.host.select({ server: noSeat, event: -1 });
      return;
    }
    const sides = this.#partitions && sidesOf(this.#layout, from, to);
    if (!sides) return;
    const lists = sides.map((side) =>
      formatIds(
        side.map((seat) => this.host.id(seat)),
        " ",
        "-",
      ),
    );
    this.host.attempt(this.host.act(`partition ${lists.join(" | ")}`));
  }

  #cancel(): void {
    this.#drag = undefined;
    this.#drawSoon();
  }

  #choose(target: Target, at: Point, clearance: number): void {
    if (target.kind === "server") this.host.select({ server: target.seat, event: -1 });
    const left = (this.size.width - this.#figure.width) / 2;
    if (this.host.offersActions || target.kind === "vote")
      this.host.openMenu({ target, x: at.x + left, y: at.y, clearance });
  }
}

function pointOf(event: PointerEvent): Point {
  return { x: event.offsetX, y: event.offsetY };
}

define("fle-stage", Stage);
