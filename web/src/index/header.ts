import { css, html, nothing } from "lit";
import { icon } from "../element/icons.ts";
import { define, Part } from "../element/part.ts";
import type { FeatureElement } from "../features/feature.ts";
import { createFeature } from "../features/registry.ts";
import type { Change } from "../host.ts";
import { languages } from "../words/catalogue.ts";
import { openFiles } from "./files.ts";
import { type Preferences, prefer } from "./preferences.ts";

export const firstScenario = "servers 1-5\n\nat 0s start 1-5\n";

const languageNames = { en: "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文" };
const contrast = html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><circle cx="10" cy="10" r="7"/><path d="M10 3a7 7 0 010 14z" fill="currentColor"/></svg>`;
const bars = icon("M3.5 5.5h13M3.5 10h13M3.5 14.5h13");

/** The top of the full page. */
export class Header extends Part {
  static override styles = [
    Part.styles,
    css`
      nav { display: flex; align-items: center; gap: 2px; height: 50px; padding: 0 8px 0 14px; white-space: nowrap; }
      h1 { display: flex; align-items: center; gap: 8px; margin: 0 10px 0 0; font-size: 18px; font-weight: 700; letter-spacing: -0.02em; }
      .title { flex: 1; min-width: 0; padding: 0 12px; overflow: hidden; color: var(--muted); text-align: center; text-overflow: ellipsis; }
      a.button { color: inherit; }
      [popover] { inset: 48px 8px auto auto; width: 280px; max-height: calc(100dvh - 56px); padding: 6px; border: 1px solid var(--line); border-radius: 12px; background: var(--background); color: inherit; box-shadow: 0 8px 28px #0003; white-space: normal; }
      [popover] > :is(button, a, label) { display: flex; justify-content: start; align-items: center; gap: 8px; width: 100%; min-height: 36px; padding: 4px 10px; text-align: left; }
      [popover] label select { flex: 1; }
      .slot { padding: 0 10px; }
      hr { margin: 6px 0; border: 0; border-top: 1px solid var(--line); }
      @media (max-width: 760px) { .wide { display: none; } .title { visibility: hidden; padding: 0; } h1 { margin-right: 2px; } }
      @media (width > 760px) { [popover] > .narrow { display: none; } }
    `,
  ];

  #lessons?: FeatureElement;
  #chaos?: FeatureElement;

  protected override hostChanged(change: Change): void {
    if (change === "look" || change === "run") this.requestUpdate();
  }

  protected override async firstUpdated(): Promise<void> {
    this.#lessons = await createFeature(this.host, "lessons", undefined, "Menu");
    this.requestUpdate();
  }

  async #menuOpens(): Promise<void> {
    this.#chaos ??= await createFeature(this.host, "chaos");
    this.requestUpdate();
  }

  #prefer(choice: Preferences): void {
    prefer(this.host.element, choice);
  }

  override render() {
    const { host } = this;
    const { t } = host;
    document.title = [host.setup.title, t("page.title")].filter(Boolean).join(" · ");
    const item = (label: string, act: () => unknown, style = "", enabled = true) => {
      const choose = () => {
        this.renderRoot.querySelector<HTMLElement>(":popover-open")?.hidePopover();
        host.attempt(act());
      };
      return html`<button class="quiet ${style}" ?disabled=${!enabled} @click=${choose}>${label}</button>`;
    };
    const dialog = (name: string, style = "") =>
      host.has(name) ? item(t(`core.feature.${name}`), () => host.open(name), style, host.source !== "none") : nothing;
    const workshop = (style: string) =>
      html`<a class="button quiet ${style}" href="./workshop">${t("page.workshop")}</a>`;
    const picker = () => this.renderRoot.querySelector<HTMLInputElement>("[type=file]")?.click();
    const startOver = () => {
      host.close("lessons");
      return host.load(firstScenario, { play: true });
    };
    const otherTheme = () => this.#prefer({ theme: host.theme.dark ? "light" : "dark" });
    const themeLabel = t(host.theme.dark ? "page.light" : "page.dark");
    const otherLanguage = host.language === "en" ? "zh-Hans" : "en";
    return html`<nav aria-label="fleplay">
      <h1><img src="./favicon.svg" alt="" width="24" height="24">fleplay</h1>
      ${this.#lessons}${dialog("ensemble", "wide")}
      <span class="title">${host.setup.title}</span>
      ${dialog("share")}${workshop("wide")}
      <button class="quiet wide" lang=${otherLanguage} @click=${() => this.#prefer({ language: otherLanguage })}>${otherLanguage === "en" ? "English" : "中文"}</button>
      <button class="quiet wide" aria-label=${themeLabel} title=${themeLabel} @click=${otherTheme}>${contrast}</button>
      <button class="quiet" popovertarget="menu" aria-label=${t("page.menu")} title=${t("page.menu")}>${bars}</button>
      <div id="menu" popover @beforetoggle=${this.#menuOpens}>
        ${item(t("page.new"), startOver)}${dialog("ensemble", "narrow")}${item(t("page.open"), picker)}
        ${dialog("pictures")}${dialog("export-config")}${workshop("narrow")}
        <div class="slot">${this.#chaos}</div>
        <hr>
        <label><input type="checkbox" .checked=${host.zxids === "hex"} @change=${() => this.#prefer({ zxid: host.zxids === "hex" ? "decimal" : "hex" })}>${t("page.hex")}</label>
        <label>${t("page.language")}<select @change=${({ target }: Event) => this.#prefer({ language: (target as HTMLSelectElement).value })}>
          ${languages.map((language) => html`<option lang=${language} value=${language} .selected=${language === host.language}>${languageNames[language]}</option>`)}
        </select></label>
        ${item(themeLabel, otherTheme, "narrow")}
        <hr>
        ${dialog("legend")}
      </div>
      <input type="file" multiple hidden @change=${this.#picked}>
    </nav>`;
  }

  #picked({ target }: Event): void {
    const input = target as HTMLInputElement;
    this.host.attempt(openFiles(this.host, [...(input.files ?? [])]));
    input.value = "";
  }
}

define("fle-header", Header);
