import "./page.css";
import { html, LitElement } from "lit";
import { controlStyles, themeStyles } from "../element/control-styles.ts";
import type { Preferences } from "../index/preferences.ts";
import { recall, remember } from "../index/storage.ts";
import { chooseLanguage, type Language, languages, loadWords, type Translate } from "../words/catalogue.ts";
import { Entrance } from "./entrance.ts";
import { Facilitator } from "./facilitator.ts";
import { hostedRooms } from "./hosted.ts";
import { Participant } from "./participant.ts";
import { workshopStyles } from "./styles.ts";
import type { Shell, View } from "./view.ts";

const languageNames: Record<Language, string> = { en: "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文" };

/** What the reader has chosen in the playground holds here too. */
const preferences = () => recall<Preferences>("localStorage", "preferences") ?? {};

/** The workshop's page: the entrance, a participant's seat (?room=CODE) or the facilitator's screen (?host=CODE). */
class Workshop extends LitElement implements Shell {
  static override styles = [themeStyles, controlStyles, workshopStyles];

  language: Language = "en";
  theme?: string;
  t: Translate = (key) => key;
  #view?: View;

  override async connectedCallback(): Promise<void> {
    super.connectedCallback();
    const query = new URLSearchParams(location.search);
    const wanted = query.get("lang") ?? preferences().language;
    this.theme = preferences().theme;
    if (this.theme) this.setAttribute("theme", this.theme);
    await this.#speak(chooseLanguage(wanted ? [wanted] : undefined));
    const isStatic = document.querySelector<HTMLMetaElement>("meta[name=fleplay-static]")?.content === "true";
    const hosted = hostedRooms().find(({ code }) => code === query.get("host"));
    // Someone who copies the address from the projector is a participant.
    const code = (query.get("room") ?? query.get("host"))?.replace(/[\s-]/g, "").toUpperCase();
    if (isStatic || !code) this.show(new Entrance(this, isStatic));
    else this.show(hosted ? new Facilitator(this, hosted) : new Participant(this, code));
  }

  changed(): void {
    this.requestUpdate();
  }

  show(view: View): void {
    this.#view = view;
    this.changed();
  }

  async #speak(language: Language): Promise<void> {
    this.t = await loadWords(language, "workshop");
    this.language = document.documentElement.lang = language;
    document.title = this.t("workshop.title");
    this.changed();
  }

  #chooseLanguage(event: Event): void {
    const language = (event.target as HTMLSelectElement).value as Language;
    remember("localStorage", "preferences", { ...preferences(), language });
    void this.#speak(language);
  }

  override render() {
    if (!this.#view) return undefined;
    return html`<div class="themed"><div class="page">
      <header class="top">
        <a class="brand" href="./" target="_blank">fleplay</a>
        <h1>${this.t("workshop.heading")}</h1>
        <select aria-label=${this.t("workshop.language")} @change=${this.#chooseLanguage}>
          ${languages.map((each) => html`<option value=${each} lang=${each} ?selected=${each === this.language}>${languageNames[each]}</option>`)}
        </select>
      </header>
      ${this.#view.render()}
    </div></div>`;
  }
}

customElements.define("fle-workshop", Workshop);
