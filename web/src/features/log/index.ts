import { html, nothing, type TemplateResult } from "lit";
import { failureOf } from "../../engine/client.ts";
import type { Change } from "../../host.ts";
import { candidateColour } from "../../stage/look.ts";
import { formatTime } from "../../words/format.ts";
import { fileNameFor, saveFile } from "../download.ts";
import { FeatureElement } from "../feature.ts";
import { clockTime, linesOf, replayOf } from "../replay/replayed.ts";
import { countLeading, LogLines, type Place } from "./lines.ts";
import { Listing } from "./listing.ts";
import { logStyles } from "./styles.ts";
import { WrittenLog } from "./written.ts";

const rowsPerPage = 10;

/** ZooKeeper's log of the run: the lines that were read, or for any other run those that it would write. */
export default class LogPanel extends FeatureElement<Place & { cursor: number }> {
  static override styles = [FeatureElement.styles, logStyles];

  #written?: WrittenLog;
  #listing = new Listing(new LogLines(), -1, "", 40);
  /** A line that was asked for, which stays the present one until the playhead leaves `cursor`. */
  #picked?: { index: number; cursor: number };
  #followed = -1;
  readonly #resizes = new ResizeObserver(() => this.#relist({}));

  override connectedCallback(): void {
    super.connectedCallback();
    this.#openLog();
    if (this.data?.cursor === this.host.world.cursor) this.#pick(this.#listing.lines.find(this.data));
    else this.#pickSelectedEvent();
    this.#resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#written?.close();
    this.#resizes.disconnect();
  }

  protected override hostChanged(change: Change): void {
    if (change === "run") this.#openLog();
    if (change === "events") this.#write();
    if (change === "selection") this.#pickSelectedEvent();
    super.hostChanged(change);
  }

  #openLog(): void {
    const { host } = this;
    const replay = replayOf(host);
    const read = replay && linesOf(replay);
    this.#written?.close();
    this.#written = read || host.source === "none" ? undefined : new WrittenLog(host.store, host.text);
    this.#picked = undefined;
    const seat = this.#listing.seat < host.setup.members.length ? this.#listing.seat : -1;
    this.#relist({ lines: read ?? this.#written?.lines, seat });
    this.#write();
  }

  #write(): void {
    this.#written
      ?.catchUp(() => this.requestUpdate())
      .catch(async (cause) => this.host.notify(await this.host.explain(failureOf(cause))));
  }

  get #list(): HTMLElement | null {
    return this.renderRoot?.querySelector(".list");
  }

  /** The widths of the time and the id, in characters. */
  get #gutter(): [number, number] {
    const { members } = this.host.setup;
    return [this.#timeAt(this.host.store.now).length, Math.max(2, String(members[members.length - 1]?.id ?? 0).length)];
  }

  #relist({ lines = this.#listing.lines, seat = this.#listing.seat, search = this.#listing.search }): void {
    const ruler = this.renderRoot?.querySelector(".ruler")?.getBoundingClientRect().width;
    const room = ruler ? (100 * ((this.#list?.clientWidth ?? 0) - 8)) / ruler : 60;
    const [time, id] = this.#gutter;
    // One more than the two gaps, since the time may yet gain a digit.
    this.#listing = new Listing(lines, seat, search, Math.max(16, Math.floor(room) - time - id - 3));
    this.#followed = -1;
    this.requestUpdate();
  }

  #pick(index: number): void {
    if (index >= 0) this.#picked = { index, cursor: this.host.world.cursor };
  }

  #pickSelectedEvent(): void {
    const { store, selection } = this.host;
    if (selection.event >= 0 && selection.event < store.length && !this.#written)
      this.#pick(this.#listing.lines.find(store.get(selection.event)));
  }

  /** The row of the line that was picked, and otherwise of the last one written by now. */
  get #present(): number {
    const { lines } = this.#listing;
    const { cursor } = this.host.world;
    if (this.#picked?.cursor === cursor) return this.#listing.rowOf(this.#picked.index);
    return this.#listing.rowOf(countLeading(lines.texts.length, (index) => lines.get(index, "event") < cursor) - 1);
  }

  #goTo(row: number): void {
    const { shown, lines } = this.#listing;
    const index = shown[Math.max(0, Math.min(row, shown.length - 1))];
    if (index === undefined) return;
    this.host.seekEvent(lines.get(index, "event"));
    this.#pick(index);
    this.requestUpdate();
  }

  #keyPressed(event: KeyboardEvent): void {
    const steps: Record<string, number> = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -rowsPerPage,
      PageDown: rowsPerPage,
      Home: -Infinity,
      End: Infinity,
    };
    if (!(event.key in steps)) return;
    event.preventDefault();
    event.stopPropagation();
    this.#goTo(this.#present + steps[event.key]);
  }

  #save(): void {
    const { shown, lines } = this.#listing;
    saveFile(fileNameFor(this.host, "log"), new Blob([shown.map((index) => `${lines.texts[index]}\n`).join("")]));
  }

  #timeAt(time: number): string {
    const replay = replayOf(this.host);
    return replay ? clockTime(replay.story, time) : formatTime(time);
  }

  override render(): TemplateResult {
    const { t, setup } = this.host;
    const listing = this.#listing;
    listing.grow();
    const present = this.#present;
    const [time, id] = this.#gutter;
    const rows = this.#rowsInView();
    return html`
      <div class="row">
        <select aria-label=${t("log.server")} @change=${(e: Event) => this.#relist({ seat: (e.target as HTMLSelectElement).selectedIndex - 1 })}>
          <option>${t("log.allServers")}</option>
          ${setup.members.map((member, seat) => html`<option .selected=${seat === listing.seat}>${t("log.oneServer", { id: member.id })}</option>`)}
        </select>
        <input type="search" aria-label=${t("log.search")} placeholder=${t("log.search")}
          @input=${(e: Event) => this.#relist({ search: (e.target as HTMLInputElement).value })}>
        <button ?disabled=${!rows.length} @click=${this.#save}>${t("log.save")}</button>
      </div>
      <div class="list" role=${rows.length ? "listbox" : "note"} tabindex="0" aria-label=${t("log.lines")}
        aria-activedescendant=${rows.includes(present) ? `row-${present}` : nothing}
        .style=${`--time:${time}ch;--id:${id}ch`}
        @scroll=${() => this.requestUpdate()} @keydown=${this.#keyPressed}>
        <div class="ruler"></div>
        <div .style=${`height:${listing.scrollHeight}px`}></div>
        ${rows.length ? rows.map((row) => this.#renderRow(row, present)) : html`<p class="muted">${t("log.none")}</p>`}
      </div>
      ${this.#renderWhole(listing.shown[present])}
    `;
  }

  /** The part of the list that is in view: where it begins, and its height. */
  get #view(): [number, number] {
    const height = this.#list?.clientHeight ?? 600;
    return [(this.#list?.scrollTop ?? 0) * this.#listing.scale(height), height];
  }

  #rowsInView(): number[] {
    const [top, height] = this.#view;
    const first = this.#listing.rowAt(top - height / 2);
    const end = Math.min(this.#listing.rowAt(top + 1.5 * height) + 1, this.#listing.shown.length);
    return Array.from({ length: end - first }, (_, row) => first + row);
  }

  #renderRow(row: number, present: number): TemplateResult {
    const listing = this.#listing;
    const index = listing.shown[row];
    const seat = listing.lines.get(index, "seat");
    const top = listing.top(row) - this.#view[0] + (this.#list?.scrollTop ?? 0);
    return html`
      <div class="line ${row > present ? "later" : ""}" id="row-${row}" role="option" aria-selected=${row === present}
        aria-posinset=${row + 1} aria-setsize=${listing.shown.length}
        .style=${`top:${top}px;height:${listing.top(row + 1) - listing.top(row)}px`} @click=${() => this.#goTo(row)}>
        <span class="time">${this.#timeAt(listing.lines.get(index, "at"))}</span>
        <span class="id" .style=${`border-color:${candidateColour(seat)}`}>${this.host.id(seat)}</span>
        <span class="message">${listing.wrapped(index).join("\n")}</span>
      </div>
    `;
  }

  #renderWhole(index: number | undefined): TemplateResult {
    const { t } = this.host;
    const { lines } = this.#listing;
    if (index === undefined) return html`<p class="whole muted" tabindex="0">${t("log.hint")}</p>`;
    const file = !this.#written && replayOf(this.host)?.files[lines.get(index, "file")];
    return html`<p class="whole" tabindex="0">${file ? html`<b>${file}:${lines.get(index, "line")}</b>` : nothing}${lines.texts[index]}</p>`;
  }

  /** Brings the present line into view when it changes, and otherwise leaves scrolling to the reader. */
  protected override updated(): void {
    const present = this.#present;
    if (present === this.#followed || present < 0 || !this.#list) return;
    this.#followed = present;
    const listing = this.#listing;
    const [top, height] = this.#view;
    if (listing.top(present) < top || listing.top(present + 1) > top + height) {
      this.#list.scrollTop = (listing.top(present) - height / 3) / listing.scale(height);
    }
  }
}
