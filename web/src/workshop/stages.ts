import { html } from "lit";
import { saveFile } from "../features/download.ts";
import type { Host, LiveFeed } from "../host.ts";
import type { Watched } from "./link.ts";
import type { Roster, Send } from "./protocol.ts";
import type { Shell } from "./view.ts";

type Playground = HTMLElement & { host: Host };

/** Pieces come ten times a second. At a slow pace, none spans this many microseconds unless the room hurries. */
const hurriedStep = 150_000;

/** One take of one ensemble's recording. */
export interface Take {
  readonly table: number;
  readonly number: number;
  readonly text: string;
  readonly batches: Uint8Array[];
  size: number;
  now: number;
  /** The last piece covered more time than the pace allows. */
  hurrying?: boolean;
  feed?: LiveFeed;
}

/** Defines the element and starts its engine. A phone with a seat never fetches either. */
export async function loadPlayground() {
  const [{ engine }] = await Promise.all([import("../engine/client.ts"), import("../fle-playground.ts")]);
  return engine();
}

/** The ensembles as the playground draws them. */
export class Stages {
  takes: Take[] = [];
  /** What a reset or a restart of the server has replaced, so that it can still be saved. */
  earlier: Take[] = [];
  readonly #elements: Playground[] = [];
  /** The one ensemble of several that is shown alone, or -1. */
  #enlarged = -1;

  /** Without `send`, the stages are for looking at. */
  constructor(
    private readonly shell: Shell,
    private readonly send?: Send,
  ) {}

  watch(roster: Roster | undefined, { table, take: number, offset, now, batch }: Watched): void {
    const text = roster?.tables[table]?.scenario;
    if (!text) return;
    if (this.takes[table]?.number !== number) {
      if (this.takes[table]) this.earlier[table] = this.takes[table];
      this.takes[table] = { table, number, text, batches: [], size: 0, now: 0 };
      void this.#follow(this.takes[table]);
    }
    const take = this.takes[table];
    // A new socket sends the recording again from its beginning.
    const fresh = batch.subarray(take.size - offset);
    if (fresh.length > 0) take.batches.push(fresh);
    take.size += fresh.length;
    if (fresh.length > 0 || now > take.now) take.feed?.push(fresh, Math.max(now, take.now));
    const hurrying = take.now > 0 && now - take.now > Math.max(roster.settings.pace * 1e6, hurriedStep);
    take.now = Math.max(now, take.now);
    if (hurrying === take.hurrying) return;
    take.hurrying = hurrying;
    this.shell.changed();
  }

  async #follow(take: Take): Promise<void> {
    const setup = await (await loadPlayground()).call("describe", take.text);
    if (this.takes[take.table] !== take) return;
    const { send } = this;
    const act = send && ((text: string) => send({ do: "act", table: take.table, text }));
    this.#elements[take.table] ??= document.createElement("fle-playground") as unknown as Playground;
    take.feed = this.#elements[take.table].host.follow({ text: take.text, setup, act });
    take.feed.push(joined(take), take.now);
    this.shell.changed();
  }

  async save(take: Take, name: string): Promise<void> {
    const file = await (await loadPlayground()).call("writeRecording", take.text, joined(take));
    saveFile(`${name}.flerec`, new Blob([file as BlobPart]));
  }

  render(roster: Roster) {
    const count = roster.tables.length;
    const small = count > 1 && !roster.tables[this.#enlarged];
    const columns = count < 4 ? count : Math.ceil(Math.sqrt(count * 1.3));
    return html`<div class=${small ? "stages small" : "stages"} .style=${`--columns:${columns}`}>
      ${roster.tables.map((_, table) => this.#stage(table, count > 1, small))}
    </div>`;
  }

  #stage(table: number, many: boolean, small: boolean) {
    const { t, language, theme = "auto" } = this.shell;
    const element = this.#elements[table];
    const controls = small ? "actions" : "play step clock timeline actions";
    const panels = small ? "none" : "why server diagnosis journey sequence log";
    for (const [name, value] of Object.entries({ lang: language, theme, controls, panels })) {
      if (element?.getAttribute(name) !== value) element?.setAttribute(name, value);
    }
    const title = t("workshop.ensemble", { number: table + 1 });
    const resize = () => {
      this.#enlarged = small ? table : -1;
      // A small stage has no way back from the past.
      element?.host.play();
      this.shell.changed();
    };
    return html`<section aria-label=${title} ?hidden=${many && !small && table !== this.#enlarged}>
      ${many ? html`<div class="row"><h2>${title}</h2><button class="quiet" @click=${resize}>${t(small ? "workshop.enlarge" : "workshop.showAll")}</button></div>` : ""}
      <div class="stage">${element}<span class="tag hurrying" ?hidden=${!this.takes[table]?.hurrying}>${t("workshop.hurrying")}</span></div>
    </section>`;
  }
}

function joined({ batches, size }: Take): Uint8Array {
  const bytes = new Uint8Array(size);
  batches.reduce((offset, batch) => {
    bytes.set(batch, offset);
    return offset + batch.length;
  }, 0);
  return bytes;
}
