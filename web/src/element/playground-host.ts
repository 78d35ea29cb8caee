import { failureOf } from "../engine/client.ts";
import type { Failure } from "../engine/methods.ts";
import type { Zxid } from "../events/event.ts";
import type { FeatureElement } from "../features/feature.ts";
import { createFeature, hasFeature, loadFeature, panels } from "../features/registry.ts";
import type { Host } from "../host.ts";
import { Player } from "../player/player.ts";
import type { Target } from "../stage/hit.ts";
import type { Look, Theme } from "../stage/look.ts";
import { captionAt } from "../words/caption.ts";
import { type Language, loadWords, type Translate, translator } from "../words/catalogue.ts";
import { describeEvent } from "../words/describe.ts";
import { formatDuration, formatZxid, type ZxidStyle } from "../words/format.ts";
import type { FlePlayground } from "./playground.ts";

/** What a menu of actions is about, and the point of the stage that it should stay `clearance` away from. */
export interface MenuRequest {
  target: Target;
  x: number;
  y: number;
  clearance: number;
}

export type Place = "panel" | "dialog" | "lesson" | "menu";

function placeOf(feature: string): Place {
  if (feature === "lessons") return "lesson";
  return feature === "actions" ? "menu" : panels.includes(feature) ? "panel" : "dialog";
}

/** A player with its words, its look, and the features that are open on it. */
export class PlaygroundHost extends Player implements Host {
  language: Language = "en";
  t: Translate = () => "";
  /** Whether there are words to show yet. */
  worded = false;
  theme = {} as Theme;
  zxids: ZxidStyle = "decimal";
  controls = new Set<string>();
  hidden = new Set<string>();
  message = "";
  /** Whether it is near enough to the viewport to be drawn. */
  near = false;
  concealedAfter?: number;
  /** The feature in each place. Its element is missing while it loads. */
  readonly shown: Partial<Record<Place, { name: string; element?: FeatureElement }>> = {};
  /** What each panel was last opened with, so that its tab can bring it back. */
  readonly panelData = new Map<string, unknown>();

  #caption?: string;
  #wanted: Language = "en";
  readonly #sections = new Set<string>();

  constructor(readonly element: FlePlayground) {
    super();
    let told: object | undefined;
    this.subscribe((change) => {
      if (change === "run" && told) [told, this.message] = [undefined, ""];
      if ((change !== "events" && change !== "run") || !this.exhausted || told === this.store) return;
      told = this.store;
      const events = this.setup.maxEvents.toLocaleString(this.language);
      this.notify(this.t("core.failure.exhausted", { time: formatDuration(this.store.now), events }));
    });
  }

  get look(): Look {
    const { theme, t, zxids, still } = this;
    return { theme, t, zxids, still, selected: this.selection.server, service: !this.hidden.has("service") };
  }

  /** Whether the background hides what is behind it, which makes a canvas cheaper. */
  get opaque(): boolean {
    return this.theme.background?.startsWith("rgb(") ?? false;
  }

  get offersActions(): boolean {
    return (
      this.controls.has("actions") && ["crash", "start", "cut", "partition", "write"].some((verb) => this.canAct(verb))
    );
  }

  get caption(): string {
    if (this.#caption !== undefined) return this.#caption;
    const { event } = this.selection;
    const steppedTo =
      event >= 0 && event < this.world.cursor && !this.playing && this.store.timeOf(event) === this.time;

    return (
      (steppedTo && describeEvent(this.world, this.store.get(event), this)) || captionAt(this.world, this.time, this)
    );
  }

  setCaption(text?: string): void {
    if (text === this.#caption) return;
    this.#caption = text;
    this.emit("layout");
  }

  conceal(after?: number): void {
    if (after === this.concealedAfter) return;
    this.concealedAfter = after;
    this.emit("layout");
  }

  notify(message: string): void {
    this.message = message;
    this.emit("layout");
  }

  /** Tells the reader if something that they asked for fails. */
  async attempt(work: unknown): Promise<boolean> {
    try {
      await work;
      return true;
    } catch (cause) {
      const failure = failureOf(cause);
      if (failure.fatal) this.failure = failure;
      this.notify(failure.fatal ? "" : await this.explain(failure));
      return false;
    }
  }

  async explain({ message, code, values = [], suggestion, fatal }: Failure): Promise<string> {
    if (fatal) return this.t("core.failure.engine", { message });
    // The engine's own message is the English one.
    if (this.language === "en" || !code) return message;
    await this.loadWords("mistakes").catch(() => {});
    const key = `mistakes.${code}`;
    const text = this.t(key, { ...(values as object) });
    if (text === key) return message;
    return suggestion ? this.t("core.failure.suggestion", { text, suggestion }) : text;
  }

  has(feature: string): boolean {
    return hasFeature(feature);
  }

  get panel(): string {
    return this.shown.panel?.name ?? "";
  }

  async open(name: string, given?: unknown): Promise<void> {
    const place = placeOf(name);
    const data = given ?? this.panelData.get(name);
    const before = this.shown[place];
    if (!hasFeature(name) || (before?.name === name && before.element && before.element.data === data)) return;
    if (place === "panel") this.panelData.set(name, data);
    const opened: { name: string; element?: FeatureElement } = { name };
    this.shown[place] = opened;
    this.emit("layout");
    try {
      opened.element = await createFeature(this, name, data);
    } catch (cause) {
      this.close(name);
      this.notify(this.t("core.failure.load", { message: failureOf(cause).message }));
    }
    this.emit("layout");
  }

  close(name: string): void {
    const place = placeOf(name);
    if (this.shown[place]?.name !== name) return;
    this.shown[place] = undefined;
    this.emit("layout");
  }

  openMenu(request: MenuRequest): void {
    this.open("actions", request);
  }

  async openFullPage(): Promise<void> {
    const link = await (await loadFeature("share", this))?.linkTo(this);
    if (link) window.open(link, "_blank", "noopener");
  }

  async setLanguage(language: Language): Promise<void> {
    this.#wanted = language;
    await this.loadWords();
    if (language !== this.#wanted) return;
    this.language = language;
    this.t = translator(language);
    this.worded = true;
    this.emit("look");
  }

  async loadWords(...sections: string[]): Promise<void> {
    for (const section of sections) this.#sections.add(section);
    await loadWords(this.#wanted, ...this.#sections);
  }

  zxid(zxid: Zxid): string {
    return formatZxid(zxid, this.zxids);
  }

  id(seat: number): number {
    return this.setup.members[seat]?.id ?? -1;
  }
}
