import { html, LitElement, type PropertyValues } from "lit";
import { failureOf } from "../engine/client.ts";
import { noSeat } from "../events/event.ts";
import { hasFeature, occasionalPanels, panels } from "../features/registry.ts";
import type { Change } from "../host.ts";
import { chooseLanguage, type Language } from "../words/catalogue.ts";
import { Announcer } from "./announcer.ts";
import type { FlePlaygroundElement, ServerState } from "./api.d.ts";
import { inlineScenario, isOn, microseconds, words } from "./attributes.ts";
import { controlStyles, themeStyles } from "./control-styles.ts";
import { type Problem, renderFrame } from "./frame.ts";
import { frameStyles } from "./frame-styles.ts";
import { PlaygroundHost } from "./playground-host.ts";
import { readTheme } from "./theme.ts";
import { watchVisibility } from "./visibility.ts";

const allControls = ["play", "step", "rewind", "clock", "pace", "timeline", "actions", "undo", "reset", "open"];
const embedControls = "play step clock timeline actions reset open";
const fullControls = "play step rewind clock pace timeline actions undo";
const lessonVerbs = ["step", "ask", "goal"];
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** <fle-playground>. docs/element.md describes its attributes, methods and events. */
export class FlePlayground extends LitElement implements Omit<FlePlaygroundElement, "addEventListener"> {
  static override styles = [controlStyles, themeStyles, frameStyles];
  static override properties = {
    src: {},
    lesson: {},
    poster: {},
    controls: {},
    panels: {},
    panel: {},
    hide: {},
    start: {},
    end: {},
    select: {},
    zxid: {},
    pace: {},
    autoplay: {},
    loop: {},
    theme: { reflect: true },
    full: { type: Boolean, reflect: true },
    language: { attribute: "lang" },
  };

  src?: string;
  lesson?: string;
  poster?: string;
  controls?: string;
  panels?: string;
  panel?: string;
  hide?: string;
  start?: string;
  end?: string;
  select?: string;
  zxid?: string;
  pace?: string;
  autoplay?: string;
  loop?: string;
  theme?: string;
  language?: string;
  full = false;

  /** What loads a run if the element has no scenario of its own. The full page sets it. */
  fallback?: () => Promise<void>;

  readonly host = new PlaygroundHost(this);
  readonly #announcer = new Announcer(this.host);
  /** Set through the `scenario` property, in place of the children and `src`. */
  #given?: string;
  #inline = "";
  /** The loading of the writer's scenario, once it has begun. */
  #loading?: Promise<void>;
  #problem?: Problem;
  #attempts = 0;
  #inView = false;
  #released = false;
  /** Autoplay happens once, and not after the reader or the post has taken over. */
  #mayAutoplay = true;
  #watching?: AbortController;

  constructor() {
    super();
    this.host.subscribe((change) => this.#hostChanged(change));
    // A framework may have set this before the element was defined.
    if (Object.hasOwn(this, "scenario")) {
      this.#given = this.scenario;
      Reflect.deleteProperty(this, "scenario");
    }
  }

  get scenario(): string {
    return this.host.text || (this.#given ?? inlineScenario(this));
  }

  set scenario(text: string) {
    this.#given = text;
    this.#startOver();
  }

  get time(): number {
    return this.host.time / 1e6;
  }

  get playing(): boolean {
    return this.host.playing;
  }

  get states(): Record<number, ServerState> {
    return Object.fromEntries(this.#announcer.states.map((state, seat) => [this.host.id(seat), state]));
  }

  async play(): Promise<void> {
    await this.#takeOver();
    this.host.play();
  }

  pause(): void {
    this.#mayAutoplay = false;
    this.host.pause();
  }

  async seek(time: number | string): Promise<void> {
    const at = microseconds(time);
    if (at === undefined) throw new RangeError(`${time} is not a time`);
    await this.#takeOver();
    await this.host.seek(at);
  }

  async step(direction: 1 | -1 = 1): Promise<void> {
    await this.#takeOver();
    await this.host.step(direction);
  }

  async act(action: string): Promise<void> {
    await this.#takeOver();
    await this.host.act(action);
  }

  async undo(): Promise<void> {
    await this.#takeOver();
    await this.host.undo();
  }

  async reset(): Promise<void> {
    const { host } = this;
    await this.#takeOver();
    if (this.lesson) {
      host.close("lessons");
      return host.open("lessons", this.lesson);
    }
    const first = host.frame?.text ?? host.past[0]?.text ?? host.text;
    if (host.source === "simulation") await host.load(first, { undoable: false });
    else await host.seek(0);
    host.past = [];
    this.#applySelection();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    watchVisibility(this, signal, ({ near, visible, inView }) => {
      this.host.awake = visible;
      this.#setNear(near || visible);
      this.#inView = inView;
      if (this.host.near) this.#ensureLoaded().catch(() => {});
      this.#autoplay();
    });
    addEventListener("beforeprint", () => this.#setNear(true), { signal });
    reducedMotion.addEventListener("change", () => this.#readLook(), { signal });
    const children = new MutationObserver(() => {
      if (inlineScenario(this) !== this.#inline) this.#startOver();
    });
    children.observe(this, { childList: true, characterData: true, subtree: true });
    signal.addEventListener("abort", () => children.disconnect());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#watching?.abort();
    this.host.awake = this.host.near = this.#inView = false;
    // An element that is only being moved is back by then.
    setTimeout(() => {
      if (this.isConnected || this.host.source === "recording" || this.host.source === "live") return;
      this.host.release();
      this.#released = this.host.source === "simulation";
      this.#loading = undefined;
    });
  }

  protected override willUpdate(changed: PropertyValues): void {
    const { host } = this;
    const first = !this.hasUpdated;
    if (!first && changed.size === 0) return;
    host.controls = new Set(words(this.controls ?? (this.full ? fullControls : embedControls), allControls));
    host.hidden = new Set(words(this.hide ?? "", ["stage", "caption", "service"]));
    host.zxids = this.zxid?.toLowerCase() === "hex" ? "hex" : "decimal";
    host.loop = isOn(this.loop);
    host.openEnded = this.full;
    if (changed.has("pace")) host.pace = Number(this.pace) > 0 ? Number(this.pace) : "auto";
    if (first || changed.has("language")) host.setLanguage(this.chosenLanguage).catch((cause) => this.#fail(cause));
    if (changed.has("select")) this.#applySelection();
    if (changed.has("panel") && this.#loading) this.#applyPanel();
    if (!first && ["src", "lesson", "start", "end"].some((name) => changed.has(name))) this.#startOver();
  }

  override render() {
    const { host } = this;
    const offered = words(this.panels ?? (this.full ? "all" : ""), panels);
    const hasTab = (name: string) =>
      occasionalPanels.includes(name) && this.panels === undefined
        ? this.full && host.panelData.has(name)
        : offered.includes(name);
    const tabs = panels.filter((name) => hasFeature(name) && hasTab(name));
    const stacked = this.panel && !host.hidden.has("stage");
    const retry = () => this.#retry();
    return html`<div class="themed frame ${stacked ? "stacked" : ""}" part="frame" lang=${host.language}>
      <i class="probe" @transitionend=${this.#readLook}></i>
      ${renderFrame(host, { tabs, poster: this.poster, problem: this.#problem, retry })}
    </div>`;
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.size > 0) queueMicrotask(() => this.#readLook());
    const dialog = this.renderRoot.querySelector("dialog");
    if (dialog && !dialog.open && this.isConnected) dialog.showModal();
  }

  #setNear(near: boolean): void {
    if (near === this.host.near) return;
    this.host.near = near;
    this.#readLook();
  }

  #readLook(): void {
    const probe = this.renderRoot?.querySelector(".probe");
    if (!probe) return;
    this.host.theme = readTheme(probe);
    this.host.still = reducedMotion.matches;
    this.host.emit("look");
  }

  /** Its own `lang`, then that of the text around it, then the browser's. */
  get chosenLanguage(): Language {
    const tags = [this.language, this.parentElement?.closest("[lang]")?.getAttribute("lang")].filter(
      Boolean,
    ) as string[];
    return chooseLanguage([...tags, ...navigator.languages]);
  }

  #hostChanged(change: Change): void {
    if (change === "run") {
      // A scenario that was mended in the editor ends the failure of the writer's.
      if (this.#problem) this.#loading = Promise.resolve();
      this.#problem = undefined;
      const { actions } = this.host.setup;
      if (
        !this.host.shown.lesson &&
        this.host.source === "simulation" &&
        actions.some(({ verb }) => lessonVerbs.includes(verb))
      )
        this.host.open("lessons");
      this.#announcer.send("fle-ready", { scenario: this.host.text });
    }
    if (change === "run" || change === "layout" || change === "look") this.requestUpdate();
  }

  #autoplay(): void {
    const wanted = this.#mayAutoplay && isOn(this.autoplay, true) && !reducedMotion.matches && !this.host.shown.lesson;
    if (!wanted || !this.#inView || this.host.frame?.text !== this.host.text) return;
    this.#mayAutoplay = false;
    this.host.play();
  }

  #takeOver(): Promise<void> {
    this.#mayAutoplay = false;
    return this.#ensureLoaded();
  }

  #startOver(): void {
    this.#loading = undefined;
    this.#released = false;
    this.#mayAutoplay = true;
    if (this.host.near) this.#ensureLoaded().catch(() => {});
  }

  #retry(): void {
    this.#released = this.host.source === "simulation";
    this.#loading = this.#problem = this.host.failure = undefined;
    this.requestUpdate();
    this.#ensureLoaded().catch(() => {});
  }

  #ensureLoaded(): Promise<void> {
    this.#loading ??= this.#load();
    return this.#loading;
  }

  async #load(): Promise<void> {
    const { host } = this;
    let text = "";
    try {
      if (this.#released) {
        this.#released = false;
        text = host.text;
        return await host.load(text, { at: host.time, extras: host.extras, undoable: false });
      }
      const attempt = ++this.#attempts;
      this.#inline = inlineScenario(this);
      if (this.isConnected) await this.updateComplete;
      if (!host.worded) await host.setLanguage(this.chosenLanguage);
      this.#applyPanel();
      if (this.lesson) return await host.open("lessons", this.lesson);
      text = this.#given ?? (this.src ? await fetchText(this.src) : this.#inline);
      if (!text) return await this.fallback?.();
      if (attempt !== this.#attempts) return;
      host.frame = { text, start: microseconds(this.start) ?? 0, end: microseconds(this.end) };
      host.close("lessons");
      await host.load(text, { undoable: false, play: false });
      host.past = [];
      this.#applySelection();
      this.#autoplay();
    } catch (cause) {
      await this.#fail(cause, text);
      throw cause;
    }
  }

  async #fail(cause: unknown, scenario = ""): Promise<void> {
    const { host } = this;
    const failure = failureOf(cause);
    const { line, column } = failure;
    await host.loadWords().catch(() => {});
    const message = (await host.explain(failure)) || failure.message;
    const excerpt = line ? scenario.split(/\r\n?|\n/)[line - 1]?.slice(0, 200) : undefined;
    this.#problem = {
      text: line ? host.t("core.failure.where", { line, column: column ?? 1, message }) || message : message,
      excerpt,
    };
    this.#announcer.send("fle-error", { message, line, column });
    this.requestUpdate();
  }

  #applySelection(): void {
    const id = this.select ? Number(this.select) : Number.NaN;
    this.host.select({ server: this.host.world.seatById.get(id) ?? noSeat });
  }

  #applyPanel(): void {
    const [name] = words(this.panel ?? (this.host.hidden.has("stage") ? (this.panels ?? "") : ""), panels);
    if (name) this.host.open(name);
    else if (!this.full) this.host.close(this.host.panel);
  }
}

async function fetchText(url: string): Promise<string> {
  const response = await fetch(url).catch((cause: Error) => {
    throw new Error(`${url}: ${cause.message}`);
  });
  if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
  // An empty file is a scenario with a mistake, which the engine will name.
  return (await response.text()) || "\n";
}
