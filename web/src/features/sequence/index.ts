import { css, html } from "lit";
import type { PlaygroundHost } from "../../element/playground-host.ts";
import { noSeat } from "../../events/event.ts";
import { countUpTo } from "../../events/pace.ts";
import type { Change } from "../../host.ts";
import type { Pen } from "../../stage/shapes.ts";
import { describeEvent } from "../../words/describe.ts";
import { formatTime } from "../../words/format.ts";
import { fileNameFor, saveFile } from "../download.ts";
import { DrawnPanel } from "../panel/drawn-panel.ts";
import { panelStyles } from "../panel/parts.ts";
import { goTo } from "../panel/selection.ts";
import type { View } from "../panel/sketch.ts";
import { type Chart, chartOf } from "./chart.ts";
import { headHeight, xOf } from "./diagram.ts";
import { defaultFilter, type Filter, mostLanes, promptVerdict, topics } from "./filter.ts";
import { mermaidOf } from "./mermaid.ts";
import { drawSequence, topFor } from "./picture.ts";
import { svgOf } from "./svg.ts";

/** Browsers cap an element's height, so a longer chart scrolls by more than a pixel for each. */
const tallestScroll = 8e6;

/** How many marks a file holds. Mermaid refuses a text of over 50,000 characters, and a message is two marks. */
const formats = {
  svg: { write: svgOf, type: "image/svg+xml", marks: 10_000 },
  mmd: { write: mermaidOf, type: "text/plain", marks: 500 },
};

export default class SequencePanel extends DrawnPanel {
  static override styles = [
    panelStyles,
    css`
      :host { display: flex; flex-direction: column; gap: 6px; }
      .tools { justify-content: end; }
      .tools > :first-child { margin-right: auto; }
      .tools button { min-height: 30px; padding: 2px 10px; }
      [aria-expanded="true"] { border-color: var(--accent); }
      .filter { flex: none; max-height: 55%; overflow: auto; }
      fieldset.row { gap: 0 12px; min-width: 0; margin: 0 0 6px; padding: 0; border: 0; }
      legend { padding: 0; color: var(--muted); font-size: 0.9em; }
      label { display: inline-flex; align-items: center; gap: 2px; min-height: 28px; }
      .scroller { flex: 1; min-height: 120px; overflow: hidden scroll; overscroll-behavior: contain; overflow-anchor: none; }
      canvas { position: sticky; top: 0; display: block; width: 100%; height: 100%; }
    `,
  ];

  declare host: PlaygroundHost;

  /** The reader's filter. It outlives a branch, and a run with other servers drops it. */
  #filter?: Filter;
  #members = 0;
  #filtering = false;
  #top = 0;
  /** Whether the view goes with the playhead, as it does until the reader scrolls or chooses a mark. */
  #follows = true;
  #scrolledTo = 0;

  get #chart(): Chart {
    const { store, selection } = this.host;
    if (this.#filter?.seats.some((seat) => seat >= store.lanes.length)) this.#filter = undefined;
    const chart = chartOf(store, selection.server, this.#filter);
    if (this.#filter || selection.server === noSeat || chart.lifelines.has(selection.server)) return chart;
    return chartOf(store, selection.server, defaultFilter(store, selection.server));
  }

  /** A lesson that asks what comes next must not be answered here. */
  get #concealed(): boolean {
    return this.host.concealedAfter !== undefined;
  }

  get #scroller(): HTMLElement {
    return this.renderRoot.querySelector(".scroller") as HTMLElement;
  }

  /** How far the chart can scroll, and how many of its pixels one of the scroller's stands for. */
  #range(chart: Chart): [number, number] {
    const range = Math.max(0, chart.height + headHeight - this.size.height);
    return [range, Math.max(1, range / tallestScroll)];
  }

  protected override hostChanged(change: Change): void {
    if (change === "run" && this.#members !== this.host.setup.members.length) this.#filter = undefined;
    if (change === "time" || change === "run") this.#follows = true;
    // Each "cursor" is followed by a "time", and changes nothing but the canvas.
    if (change !== "cursor") super.hostChanged(change);
  }

  protected draw(pen: Pen, view: View): void {
    const chart = this.#chart;
    const [range, ratio] = this.#range(chart);
    const scroller = this.#scroller;
    (scroller.lastElementChild as HTMLElement).style.height = `${Math.ceil(range / ratio)}px`;
    if (this.#follows) {
      this.#top = topFor(chart, view, view.size.height);
      if (Math.abs(this.#top / ratio - this.#scrolledTo) >= 1) {
        scroller.scrollTop = this.#top / ratio;
        this.#scrolledTo = scroller.scrollTop;
      }
    }
    drawSequence(pen, view, chart, { top: this.#top, concealed: this.#concealed });
  }

  #scrolled(): void {
    const { scrollTop } = this.#scroller;
    if (scrollTop === this.#scrolledTo) return;
    this.#scrolledTo = scrollTop;
    this.#top = scrollTop * this.#range(this.#chart)[1];
    this.#follows = false;
    this.redraw();
  }

  /** The mark nearest to the pointer. A vote stands for its verdict. */
  #markAt({ offsetX, offsetY }: MouseEvent): number | undefined {
    const chart = this.#chart;
    const { store } = chart;
    const y = offsetY - headHeight + this.#top;
    const [first, end] = offsetY < headHeight ? [0, 0] : chart.between(y - 14, y + 14);
    const distanceOf = (place: number) => {
      const seat = store.serverOf(chart.seqs[place]);
      const x = seat === noSeat ? offsetX : xOf({ chart, width: this.size.width }, seat);
      return Math.hypot((x - offsetX) / 2, chart.ys[place] - y);
    };
    const places = Array.from({ length: end - first }, (_, i) => first + i);
    const near = places.filter((place) => store.kindOf(chart.seqs[place]) !== "Sent" && distanceOf(place) < 22);
    const [nearest] = near.sort((a, b) => distanceOf(a) - distanceOf(b));
    const hidden = nearest === undefined || (this.#concealed && chart.seqs[nearest] >= this.host.world.cursor);
    return hidden ? undefined : this.#eventOf(chart.seqs[nearest]);
  }

  #eventOf(mark: number): number {
    const { store } = this.host;
    return (store.kindOf(mark) === "Arrived" && promptVerdict(store, mark)?.seq) || mark;
  }

  #point(event: MouseEvent): void {
    const { world, store, look } = this.host;
    const seq = this.#markAt(event);
    const canvas = event.target as HTMLElement;
    canvas.style.cursor = seq === undefined ? "" : "pointer";
    canvas.title = seq === undefined ? "" : describeEvent(world, store.get(seq), look);
  }

  #choose(event: MouseEvent): void {
    const seq = this.#markAt(event);
    if (seq === undefined) return;
    const top = this.#top;
    goTo(this.host, seq);
    // What was clicked stays under the pointer.
    this.#follows = false;
    this.#top = top;
    this.#scroller.scrollTop = top / this.#range(this.#chart)[1];
    this.#scrolledTo = this.#scroller.scrollTop;
  }

  #step(event: KeyboardEvent): void {
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    event.stopPropagation();
    const { store, world } = this.host;
    const { seqs } = this.#chart;
    let place = countUpTo(seqs, world.cursor - 1) - 1;
    do place += direction;
    while (seqs[place] !== undefined && store.kindOf(seqs[place]) === "Sent");
    if (seqs[place] !== undefined) goTo(this.host, this.#eventOf(seqs[place]));
  }

  /** Saves the whole chart, or if that is too long for the format, the part around what is in sight. */
  #save(extension: keyof typeof formats): void {
    const { host } = this;
    const chart = this.#chart;
    const { write, type, marks } = formats[extension];
    const middle = countUpTo(chart.ys, this.#top + this.size.height / 2);
    const first = Math.max(0, Math.min(middle - marks / 2, chart.seqs.length - marks));
    const end = Math.min(first + marks, chart.seqs.length);
    saveFile(fileNameFor(host, extension), new Blob([write(chart, host.world, host.look, [first, end])], { type }));
    const [from, to] = [first, end - 1].map((place) => formatTime(host.store.timeOf(chart.seqs[place])));
    if (end - first < chart.seqs.length) host.notify(host.t("sequence.partSaved", { from, to }));
  }

  override render() {
    const { t, setup } = this.host;
    this.#members = setup.members.length;
    const { filter } = this.#chart;
    const toggle = () => {
      this.#filtering = !this.#filtering;
      this.requestUpdate();
    };
    const some = filter.seats.length < setup.members.length;
    return html`<div class="row tools">
        <button aria-expanded=${this.#filtering} @click=${toggle}>
          ${some ? t("sequence.filterSome", { shown: filter.seats.length, all: setup.members.length }) : t("sequence.filter")}
        </button>
        <button @click=${() => this.#save("svg")}>${t("sequence.saveSvg")}</button>
        <button @click=${() => this.#save("mmd")}>${t("sequence.saveMermaid")}</button>
      </div>
      ${this.#filtering ? this.#renderFilter(filter) : ""}
      <div class="scroller" tabindex="0" role="group" aria-label=${t("sequence.keys")} @scroll=${this.#scrolled} @keydown=${this.#step}>
        <canvas role="img" aria-label=${t("sequence.label")} @pointermove=${this.#point} @click=${this.#choose}></canvas>
        <div></div>
      </div>`;
  }

  #renderFilter(filter: Filter) {
    const { t, setup } = this.host;
    const change = (changed: Partial<Filter>) => {
      this.#filter = { ...filter, ...changed };
      this.#follows = true;
      this.requestUpdate();
    };
    const flipped = <Item>(all: readonly Item[], chosen: readonly Item[], item: Item) =>
      all.filter((each) => chosen.includes(each) !== (each === item));
    const checkbox = (label: unknown, checked: boolean, flip: () => void, disabled = false) =>
      html`<label><input type="checkbox" .checked=${checked} ?disabled=${disabled} @change=${flip}>${label}</label>`;
    const seats = setup.members.map((_, seat) => seat);
    const server = (seat: number) => {
      const shown = filter.seats.includes(seat);
      const flip = () => change({ seats: flipped(seats, filter.seats, seat) });
      return checkbox(setup.members[seat].id, shown, flip, filter.seats.length === (shown ? 1 : mostLanes));
    };
    return html`<div class="filter">
      <fieldset class="row"><legend>${t("sequence.messages")}</legend>${topics.map((topic) =>
        checkbox(t(`sequence.topic.${topic}`), filter.topics.includes(topic), () =>
          change({ topics: flipped(topics, filter.topics, topic) }),
        ),
      )}</fieldset>
      <fieldset class="row"><legend>${t("sequence.servers", { most: mostLanes })}</legend>${seats.map(server)}</fieldset>
      <p class="note">${t("sequence.key")}</p>
    </div>`;
  }
}
