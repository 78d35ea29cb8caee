import { css, html } from "lit";
import type { Lane } from "../events/store.ts";
import type { Status } from "../events/world.ts";
import type { Change } from "../host.ts";
import { formatDuration, formatTime } from "../words/format.ts";
import { sharpContext } from "./canvas.ts";
import { beat, DrawnPart, define } from "./part.ts";

const positions = 2000;
const lanesTop = 7;
const axisHeight = 15;
const pixelsPerLabel = 76;

/** One lane for each server, coloured by its state, on a scale that gives the busy moments room. */
export class Timeline extends DrawnPart {
  static override styles = [
    DrawnPart.styles,
    css`
      :host { position: relative; height: 56px; }
      canvas, input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; padding: 0; }
      input { appearance: none; border: 0; border-radius: 3px; background: none; cursor: ew-resize; touch-action: pan-y; }
      input::-webkit-slider-thumb { appearance: none; width: 1px; height: 56px; opacity: 0; }
      input::-moz-range-thumb { width: 1px; border: 0; opacity: 0; }
      .head { position: absolute; top: 0; bottom: 13px; left: -1px; width: 2px; background: var(--accent); will-change: transform; pointer-events: none; }
      .head::before { content: ""; position: absolute; top: -2px; left: -4px; width: 10px; height: 10px; border-radius: 50%; background: inherit; }
    `,
  ];

  #headAt = -1;
  #movedAt = 0;
  #drawnAt = 0;
  #redraw?: ReturnType<typeof setTimeout>;
  /** The scale as it was last drawn, in shown seconds. */
  #from = 0;
  #span = 1;

  protected override hostChanged(change: Change): void {
    if (change === "time") {
      if (!this.host.playing || beat() !== this.#movedAt) this.#moveHead();
    } else if (change === "events") this.#redrawSoon();
    else if (change !== "cursor") this.requestUpdate();
  }

  /** Batches come many times a second while a run is simulated or live. */
  #redrawSoon(): void {
    this.#redraw ??= setTimeout(
      () => {
        this.#redraw = undefined;
        this.requestUpdate();
      },
      this.#drawnAt + 200 - performance.now(),
    );
  }

  override render() {
    return html`<canvas aria-hidden="true"></canvas><div class="head"></div>
      <input type="range" min="0" max=${positions} aria-label=${this.host.t("core.controls.timeline")}
        @input=${this.#scrub} @keydown=${this.#key} @focus=${this.#tellTime}>`;
  }

  protected override updated(): void {
    const { store, start, end } = this.host;
    this.#from = store.pace.shownAt(start);
    this.#span = store.pace.shownAt(end) - this.#from || 1;
    this.#drawnAt = performance.now();
    this.#headAt = -1;
    this.#draw();
    this.#moveHead();
    this.#tellTime();
  }

  #shareAt(time: number): number {
    return Math.max(0, Math.min(1, (this.host.store.pace.shownAt(time) - this.#from) / this.#span));
  }

  #timeAt(share: number): number {
    return share >= 1 ? this.host.end : this.host.store.pace.timeAt(this.#from + share * this.#span);
  }

  #moveHead(): void {
    const x = Math.round(this.#shareAt(this.host.time) * this.size.width);
    const head = x !== this.#headAt && this.renderRoot.querySelector<HTMLElement>(".head");
    if (head) head.style.transform = `translateX(${x}px)`;
    this.#headAt = x;
    this.#movedAt = beat();
    if (!this.host.playing) this.#tellTime();
  }

  /** The slider is unseen, so it is brought up to date only when someone may use it. */
  #tellTime(): void {
    const input = this.renderRoot.querySelector("input");
    if (!input) return;
    input.valueAsNumber = this.#shareAt(this.host.time) * positions;
    input.setAttribute("aria-valuetext", formatTime(this.host.time));
  }

  #scrub(event: Event): void {
    this.#seek((event.target as HTMLInputElement).valueAsNumber / positions);
  }

  #key(event: KeyboardEvent): void {
    const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#seek(this.#shareAt(this.host.time) + direction / 100);
  }

  #seek(share: number): void {
    const time = this.#timeAt(Math.max(0, share));
    this.host.pause();
    this.host.attempt(this.host.seek(time));
  }

  #draw(): void {
    const { store, look, start, end, near, concealedAfter } = this.host;
    const { theme } = look;
    const { width, height } = this.size;
    const canvas = this.renderRoot.querySelector("canvas");
    const pen = canvas && near && sharpContext(canvas, this.size);
    if (!pen) return;
    pen.clearRect(0, 0, width, height);
    const xAt = (time: number) => Math.round(this.#shareAt(time) * width);
    const band = <Value>(
      { times, values }: Lane<Value>,
      y: number,
      thickness: number,
      paint: (value: Value) => [string, number],
    ) => {
      for (let i = 0, left = 0; i < times.length; i++) {
        const right = i + 1 < times.length ? xAt(times[i + 1]) : width;
        if (right === left) continue;
        [pen.fillStyle, pen.globalAlpha] = paint(values[i]);
        pen.fillRect(left, y, right - left, thickness);
        left = right;
      }
    };
    const paints: Record<Status, [string, number]> = {
      down: [theme.surface, 1],
      paused: [theme.muted, 0.45],
      looking: ["#e9a23b", 0.6],
      elected: [theme.ink, 0.55],
      leading: [theme.ink, 1],
      joining: [theme.accent, 0.2],
      following: [theme.accent, 0.42],
      observing: [theme.good, 0.35],
    };
    const pitch = Math.min(9, (height - axisHeight - lanesTop - 4) / store.lanes.length);
    store.lanes.forEach((lane, seat) => {
      band(lane, lanesTop + seat * pitch, pitch >= 3 ? pitch - 1 : pitch, (status) => paints[status]);
    });
    band(store.service, height - axisHeight - 3, 2, (up) => [up ? theme.good : theme.bad, 1]);
    pen.globalAlpha = 1;
    if (concealedAfter !== undefined) {
      pen.clearRect(xAt(concealedAfter), 0, width, height);
      pen.fillStyle = theme.surface;
      pen.fillRect(xAt(concealedAfter), lanesTop, width, height - axisHeight - lanesTop - 1);
    }
    pen.fillStyle = theme.muted;
    for (const { at, verb } of store.setup.actions) {
      if (verb !== "expect" && at >= start && at <= end) pen.fillRect(Math.min(xAt(at), width - 2), 1, 2, lanesTop - 2);
    }
    pen.font = `11px ${theme.font}`;
    for (let x = 0; x < width - 44 && end > start; ) {
      const time = roundBetween(this.#timeAt(x / width), this.#timeAt((x + pixelsPerLabel / 2) / width));
      const text = time < 1e6 ? formatDuration(time) : `${Number((time / 1e6).toFixed(4))} s`;
      x = Math.max(x, xAt(time));
      if (x + pen.measureText(text).width + 4 > width) break;
      pen.fillRect(x, height - axisHeight, 1, 6);
      pen.fillText(time === 0 ? "0" : text, x + 4, height - 3);
      x += pixelsPerLabel;
    }
  }
}

/** The number with the fewest figures from `low` to `high`. */
function roundBetween(low: number, high: number): number {
  let unit = 1e12;
  while (unit > 1 && Math.ceil(low / unit) * unit > high) unit /= 10;
  return Math.ceil(low / unit) * unit;
}

define("fle-timeline", Timeline);
