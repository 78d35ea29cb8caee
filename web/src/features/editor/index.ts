import { css, html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { engine, failureOf } from "../../engine/client.ts";
import type { Change } from "../../host.ts";
import { FeatureElement } from "../feature.ts";
import { drafts } from "./draft.ts";

/** Milliseconds without a key before the text is checked. */
const checkDelay = 350;

const reference = `servers 1-5
observers 6
group 1-3
weight 1 2
name 1 Beijing
disk 1 epoch=2 zxid=1:5
running leader=3
set tickTime=2000 syncLimit=5
latency 2ms jitter=1ms
seed 7

at 0s start 1-5
at 1s crash 5
at 2s pause 4
at 3s resume 4
at 4s write 2
at 5s cut 1 2
at 5s cut 1 > 3
at 6s partition 1 2 | 3-5
at 20s heal
at 21s drop 1 > 2
at 21s delay 1 > 2 500ms
at 21s slow 3 50ms
at 25s expect 1 following 4
at 25s note Any text`;

interface Mistake {
  text: string;
  line?: number;
}

/** The scenario's text. */
export default class Editor extends FeatureElement {
  static override styles = [
    FeatureElement.styles,
    css`
      :host { display: flex; flex-direction: column; gap: 8px; }
      .sheet { flex: 1 0 90px; display: grid; grid-template-columns: auto 1fr; overflow: auto; border: 1px solid var(--line); border-radius: 8px; }
      .sheet:focus-within { border-color: var(--accent); outline: 1px solid var(--accent); }
      .sheet > * { grid-area: 1 / 2; margin: 0; padding: 8px; font: 13px / 20px var(--mono); white-space: pre; tab-size: 4; }
      .sheet > .numbers { grid-area: 1 / 1; position: sticky; left: 0; z-index: 1; background: var(--surface); color: var(--muted); text-align: right; }
      /* The mirror gives the text area its size, and carries the mark behind its text. */
      .mirror { color: transparent; }
      mark { display: inline-block; min-width: 100%; height: 20px; vertical-align: top; background: color-mix(in srgb, var(--bad) 16%, transparent); box-shadow: 0 1px var(--bad); color: inherit; }
      textarea { width: 100%; overflow: hidden; resize: none; border: 0; outline: 0 !important; background: none; }
      @media (pointer: coarse) { .sheet > * { font-size: 16px; } }
      p { margin: 0; overflow-wrap: anywhere; }
      summary { color: var(--muted); }
      details pre { max-height: 200px; margin: 6px 0 0; padding: 8px; overflow: auto; border-radius: 8px; background: var(--surface); }
    `,
  ];

  #mistake?: Mistake;
  #timer?: ReturnType<typeof setTimeout>;

  get #text(): string {
    return (drafts.get(this.host) ?? this.host.text).replace(/\r\n?/g, "\n");
  }

  protected override hostChanged(change: Change): void {
    if (change === "run" || change === "layout") this.requestUpdate();
    if (change === "look") this.#check();
  }

  protected override firstUpdated(): void {
    this.#check();
  }

  override render() {
    const { t } = this.host;
    const text = this.#text;
    const lines = text.split("\n");
    const mistake = this.#mistake;
    const marked = (mistake?.line ?? 0) - 1;
    const mirror =
      marked in lines
        ? html`${lines
            .slice(0, marked)
            .map((line) => `${line}\n`)
            .join("")}<mark>${lines[marked]}</mark>${["", ...lines.slice(marked + 1)].join("\n")}`
        : text;
    const edited = drafts.has(this.host);
    return html`
      <div class="sheet">
        <div class="numbers" aria-hidden="true">${lines.map((_, place) => place + 1).join("\n")}</div>
        <div class="mirror" aria-hidden="true">${mirror}${" \n"}</div>
        <textarea aria-label=${t("editor.label")} aria-invalid=${Boolean(mistake)} aria-describedby="mistake" wrap="off" spellcheck="false"
          autocapitalize="off" autocomplete="off" .value=${live(text)} @input=${this.#type} @keydown=${this.#key}></textarea>
      </div>
      <p id="mistake" class="bad" role="status">${mistake?.text}</p>
      <div class="row">
        <button class="primary" title="Ctrl+Enter" @click=${this.#run}>${t("editor.run")}</button>
        ${edited ? html`<button @click=${() => this.#keep(undefined)}>${t("editor.discard")}</button><span class="muted">${t("editor.edited")}</span>` : nothing}
      </div>
      <details><summary>${t("editor.reference")}</summary><pre tabindex="0">${reference}</pre></details>`;
  }

  #type(event: Event): void {
    this.#keep((event.target as HTMLTextAreaElement).value);
  }

  #keep(draft: string | undefined): void {
    if (draft === undefined || draft === this.host.text) drafts.delete(this.host);
    else drafts.set(this.host, draft);
    this.requestUpdate();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), checkDelay);
  }

  #key(event: KeyboardEvent): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#run();
  }

  async #check(): Promise<void> {
    const text = this.#text;
    await this.#report(text, drafts.has(this.host) ? engine().call("describe", text) : undefined);
  }

  async #run(): Promise<void> {
    const text = this.#text;
    if (await this.#report(text, this.host.load(text, { play: true }))) {
      if (text === this.#text) this.#keep(undefined);
    } else {
      this.renderRoot.querySelector("mark")?.scrollIntoView({ block: "nearest" });
    }
  }

  /** Shows the mistake that `work` finds in `text`, if the text still stands, and says whether it went well. */
  async #report(text: string, work?: Promise<unknown>): Promise<boolean> {
    let mistake: Mistake | undefined;
    try {
      await work;
    } catch (cause) {
      const failure = failureOf(cause);
      const { line, column = 1 } = failure;
      const message = await this.host.explain(failure);
      mistake = { line, text: line ? this.host.t("core.failure.where", { line, column, message }) : message };
    }
    if (text === this.#text) this.#mistake = mistake;
    this.requestUpdate();
    await this.updateComplete;
    return !mistake;
  }
}
