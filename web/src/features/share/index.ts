import { css, html, nothing, type TemplateResult } from "lit";
import { engine, failureOf } from "../../engine/client.ts";
import type { Change, Host } from "../../host.ts";
import { formatTime } from "../../words/format.ts";
import { fileNameFor, saveFile } from "../download.ts";
import { FeatureElement } from "../feature.ts";
import { panels } from "../registry.ts";
import { ownAddress, publicAddress, reachOf, readAddress } from "./address.ts";
import { isLink, LinkError, type Moment, maxLinkBytes, readFragment, writeFragment } from "./link.ts";
import { elementSnippet, iframeSnippet } from "./snippets.ts";

function momentOf(host: Host): Moment {
  const { server } = host.selection;
  return {
    text: host.text,
    at: Math.floor(host.time),
    server: server < 0 ? undefined : host.id(server),
    panel: host.panel || undefined,
  };
}

/** This copy's full page, at the playground's present moment or lesson. */
export async function linkTo(host: Host): Promise<string> {
  const lesson = host.extras.lesson as { name: string; text: string } | undefined;
  const fragment = lesson?.text === host.text ? `lesson=${lesson.name}` : await writeFragment(momentOf(host));
  return `${ownAddress.href}#${fragment}`;
}

/** Says in the reader's language why a link cannot be opened. */
export async function explainLink(host: Host, cause: unknown): Promise<string> {
  await host.loadWords("share");
  if (cause instanceof LinkError) return host.t(`share.error.${cause.code}`, { limit: maxLinkBytes / 2 ** 20 });
  return host.t("share.error.scenario", { message: await host.explain(failureOf(cause)) });
}

export async function openFragment(host: Host, fragment: string): Promise<boolean> {
  if (!isLink(fragment)) return false;
  try {
    const { text, at, server, panel } = await readFragment(fragment);
    await host.load(text, { at, play: at === 0 && !host.look.still });
    host.select({ server: host.setup.members.findIndex(({ id }) => id === server) });
    if (panel && panels.includes(panel) && panel !== "report" && panel !== "replay") await host.open(panel);
    return true;
  } catch (cause) {
    host.notify(await explainLink(host, cause));
    return false;
  }
}

export default class ShareDialog extends FeatureElement {
  static override styles = [
    FeatureElement.styles,
    css`
      section { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 4px 6px; margin-bottom: 14px; align-items: start; }
      label, section p { grid-column: 1 / -1; margin: 0; }
      label { font-weight: 600; }
      label span { font-weight: 400; }
      textarea { resize: vertical; white-space: pre; }
      input:not([type]), textarea { width: 100%; font-family: var(--mono); font-size: 12.5px; }
      section button { min-width: 6em; }
      #address { grid-column: 1 / -1; }
      .warning { color: var(--warn); }
    `,
  ];

  #address = publicAddress();
  #addressValid = true;
  #moment?: Moment;
  #fragment = "";
  /** An embed mostly should play the whole run, wherever the writer happens to have stopped. */
  #embedsFromHere = false;
  #fragmentFromStart = "";
  #copied = "";

  override connectedCallback(): void {
    super.connectedCallback();
    this.host.pause();
    this.#capture();
  }

  protected override hostChanged(change: Change): void {
    if (change === "run") this.#capture();
    if (change === "look") this.requestUpdate();
  }

  async #capture(): Promise<void> {
    const moment = momentOf(this.host);
    this.#fragment = await writeFragment(moment);
    this.#fragmentFromStart = await writeFragment({ ...moment, at: 0 });
    this.#moment = moment;
    this.requestUpdate();
  }

  override render() {
    const { t, source } = this.host;
    const pictures = html`<button @click=${() => this.host.open("pictures")}>${t("share.pictures")}</button>`;
    if (source !== "simulation") {
      return html`<p>${t("share.recorded")}</p>
        <div class="row"><button class="primary" @click=${this.#saveRecording}>${t("share.saveRecording")}</button>${pictures}</div>`;
    }
    if (!this.#moment) return nothing;
    const address = this.#address;
    const fromHere = this.#embedsFromHere;
    const reach = reachOf(address);
    const title = this.host.setup.title || t("share.frameTitle");
    return html`
      ${this.#field("link", `${address.href}#${this.#fragment}`)}
      ${this.#field("element", elementSnippet(address, fromHere ? this.#moment : { ...this.#moment, at: 0 }), 7)}
      ${this.#field("iframe", iframeSnippet(address, fromHere ? this.#fragment : this.#fragmentFromStart, title))}
      <section>
        <label class="row"><input type="checkbox" @change=${this.#toggleStart}><span>${t("share.fromHere", { time: formatTime(this.#moment.at) })}</span></label>
      </section>
      <section>
        <label for="address">${t("share.address")} <span class="muted">${t("share.addressHint")}</span></label>
        <input id="address" inputmode="url" spellcheck="false" value=${publicAddress().href}
          aria-invalid=${!this.#addressValid} aria-describedby="reach" @input=${this.#changeAddress}>
        <p id="reach" class="warning" role="status">${
          this.#addressValid ? (reach === "everyone" ? "" : t(`share.reach.${reach}`)) : t("share.badAddress")
        }</p>
      </section>
      <div class="row"><button @click=${this.#saveScenario}>${t("share.saveScenario")}</button>${pictures}</div>`;
  }

  #field(name: "link" | "element" | "iframe", value: string, rows = 1): TemplateResult {
    const { t } = this.host;
    const copy = () => this.#copy(name);
    return html`<section>
      <label for=${name}>${t(`share.${name}`)} <span class="muted">${t(`share.hint.${name}`)}</span></label>
      ${
        rows === 1
          ? html`<input id=${name} readonly .value=${value}>`
          : html`<textarea id=${name} readonly rows=${rows} .value=${value}></textarea>`
      }
      <button class=${name === "link" ? "primary" : ""} aria-live="polite" aria-describedby=${name} @click=${copy}>
        ${t(this.#copied === name ? "share.copied" : "share.copy")}
      </button>
    </section>`;
  }

  #copy(name: string): void {
    this.renderRoot.querySelector<HTMLInputElement>(`#${name}`)?.select();
    // Unlike navigator.clipboard, this works over plain HTTP and in frames. If it fails, the text is at least selected.
    this.#copied = document.execCommand("copy") ? name : "";
    this.requestUpdate();
  }

  #toggleStart({ target }: Event): void {
    this.#embedsFromHere = (target as HTMLInputElement).checked;
    this.#copied = "";
    this.requestUpdate();
  }

  #changeAddress({ target }: Event): void {
    const address = readAddress((target as HTMLInputElement).value);
    this.#addressValid = address !== undefined;
    this.#address = address ?? this.#address;
    this.#copied = "";
    this.requestUpdate();
  }

  #saveScenario(): void {
    saveFile(fileNameFor(this.host, "fle"), new Blob([this.host.text], { type: "application/octet-stream" }));
  }

  async #saveRecording(): Promise<void> {
    const file = await engine().call("writeRecording", this.host.text, this.host.store.bytes);
    saveFile(fileNameFor(this.host, "flerec"), new Blob([file.slice()], { type: "application/octet-stream" }));
  }
}
