import { css, html, nothing } from "lit";
import { failureOf } from "../../engine/client.ts";
import type { Change } from "../../host.ts";
import { formatTime } from "../../words/format.ts";
import { fileNameFor, saveFile } from "../download.ts";
import { FeatureElement } from "../feature.ts";
import { Camera, Film, type Progress } from "./film.ts";
import { views } from "./views.ts";

/** The longest film, in seconds on show. */
const maxSeconds = 180;

export default class PicturesDialog extends FeatureElement {
  static override styles = [
    FeatureElement.styles,
    css`
      canvas { display: block; max-width: 100%; max-height: 42dvh; margin: 10px auto; border: 1px solid var(--line); border-radius: 8px; }
      label { display: inline-flex; align-items: center; gap: 6px; }
      input[type="number"] { width: 6.5em; }
      .row { margin-top: 8px; gap: 6px 12px; }
      progress { flex: 1; accent-color: var(--accent); }
      p { margin: 8px 0 0; min-height: 1.45em; }
    `,
  ];

  #view = "stage";
  #captions = true;
  #from = 0;
  #to = 0;
  #preview?: HTMLCanvasElement;
  #job?: AbortController;
  #done = 0;
  #trouble = "";

  override connectedCallback(): void {
    super.connectedCallback();
    const { host } = this;
    host.pause();
    this.#from = host.start;
    this.#to = Math.ceil(host.end / 1000) * 1000;
    if (Object.hasOwn(views, host.panel)) this.#view = host.panel;
    this.#showPreview();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#job?.abort();
  }

  protected override hostChanged(change: Change): void {
    if (change === "look") this.#showPreview();
  }

  async #camera(density: number): Promise<Camera> {
    const { host } = this;
    const [draw] = await Promise.all([
      views[this.#view](),
      this.#view === "stage" || host.loadWords(this.#view, "panel"),
    ]);
    const look = { ...host.look, still: false };
    return new Camera({ store: host.store, look, draw, captions: this.#captions, density });
  }

  async #showPreview(): Promise<void> {
    const camera = await this.#camera(2);
    camera.show(this.host.time, this.host.world.cursor);
    this.#preview = camera.canvas;
    this.#preview.role = "img";
    this.#preview.ariaLabel = this.host.t("pictures.preview", {
      time: formatTime(this.host.time),
      view: this.#nameOf(this.#view),
    });
    this.requestUpdate();
  }

  override render() {
    const { t } = this.host;
    const busy = this.#job !== undefined;
    const { seconds } = new Film(this.host.store, this.#from, this.#to);
    const fault = this.#to <= this.#from ? "pictures.backwards" : seconds > maxSeconds ? "pictures.tooLong" : "";
    const timeField = (label: string, time: number, set: (time: number) => void) =>
      html`<label>${label} <input type="number" min="0" step="any" value=${time / 1e6} ?disabled=${busy}
        @input=${({ target }: Event) => {
          const typed = Math.round((target as HTMLInputElement).valueAsNumber * 1e6) || 0;
          set(Math.min(Math.max(typed, 0), Math.max(this.host.end, this.host.store.now)));
          this.requestUpdate();
        }}> s</label>`;
    return html`
      <div class="row">
        <label>${t("pictures.view")} <select ?disabled=${busy} @change=${this.#chooseView}>${Object.keys(views).map(
          (name) => html`<option value=${name} ?selected=${name === this.#view}>${this.#nameOf(name)}</option>`,
        )}</select></label>
        <label><input type="checkbox" ?checked=${this.#captions} ?disabled=${busy} @change=${this.#toggleCaptions}>${t("pictures.captions")}</label>
        <button class="primary" ?disabled=${!this.#preview} @click=${this.#savePng}>${t("pictures.png")}</button>
      </div>
      ${this.#preview}
      <div class="row">
        ${timeField(t("pictures.from"), this.#from, (time) => {
          this.#from = time;
        })}
        ${timeField(t("pictures.to"), this.#to, (time) => {
          this.#to = time;
        })}
        <button ?disabled=${busy || !!fault} @click=${() => this.#saveFilm("gif")}>${t("pictures.gif")}</button>
        <button ?disabled=${busy || !!fault} @click=${() => this.#saveFilm("video")}>${t("pictures.video")}</button>
      </div>
      ${
        busy
          ? html`<div class="row"><progress aria-label=${t("pictures.progress")} value=${this.#done}></progress>
            <button @click=${() => this.#job?.abort()}>${t("pictures.cancel")}</button></div>`
          : nothing
      }
      <p role="status" class=${fault || this.#trouble ? "bad" : "muted"}>${
        this.#trouble || t(fault || "pictures.length", { seconds: Math.ceil(seconds), limit: maxSeconds })
      }</p>`;
  }

  #nameOf(view: string): string {
    return this.host.t(view === "stage" ? "pictures.stage" : `core.feature.${view}`);
  }

  #chooseView({ target }: Event): void {
    this.#view = (target as HTMLSelectElement).value;
    this.#showPreview();
  }

  #toggleCaptions({ target }: Event): void {
    this.#captions = (target as HTMLInputElement).checked;
    this.#showPreview();
  }

  #savePng(): void {
    this.#preview?.toBlob((png) => png && saveFile(fileNameFor(this.host, "png"), png));
  }

  async #saveFilm(kind: "gif" | "video"): Promise<void> {
    const job = new AbortController();
    this.#job = job;
    this.#done = 0;
    this.#trouble = "";
    this.requestUpdate();
    try {
      await this.host.simulateTo(this.#to);
      const encode = kind === "gif" ? (await import("./gif.ts")).encodeGif : (await import("./video.ts")).encodeVideo;
      const camera = await this.#camera(kind === "gif" ? 1 : 2);
      const file = await encode(camera, new Film(this.host.store, this.#from, this.#to), this.#progress(job.signal));
      if (file) saveFile(fileNameFor(this.host, file.type.split("/")[1]), file);
      else this.#trouble = this.host.t("pictures.noEncoder");
    } catch (cause) {
      if (!job.signal.aborted) this.#trouble = this.host.t("pictures.failed", { message: failureOf(cause).message });
    }
    this.#job = undefined;
    this.requestUpdate();
  }

  #progress(signal: AbortSignal): Progress {
    let breathed = performance.now();
    return async (done) => {
      if (performance.now() - breathed > 40) {
        this.#done = done;
        this.requestUpdate();
        // A message, unlike a timer, is not held back in a background tab.
        const { port1, port2 } = new MessageChannel();
        await new Promise((resume) => {
          port1.onmessage = resume;
          port2.postMessage(0);
        });
        port1.close();
        breathed = performance.now();
      }
      signal.throwIfAborted();
    };
  }
}
