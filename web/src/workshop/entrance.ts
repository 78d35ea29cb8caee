import { html, nothing } from "lit";
import { Facilitator } from "./facilitator.ts";
import { hostedRooms, newHosted } from "./hosted.ts";
import { maxMembers, type Plan, type Refusal } from "./protocol.ts";
import type { Shell, View } from "./view.ts";

const kinds = ["numbers", "lobby", "scenario"] as const;

/** Where a room is opened, or its code typed. */
export class Entrance implements View {
  #kind: (typeof kinds)[number] = "numbers";
  #typed: Record<string, string> = { voters: "5", observers: "0", groups: "0", scenario: "" };
  #refusal?: Refusal;

  constructor(
    private readonly shell: Shell,
    private readonly isStatic: boolean,
  ) {}

  readonly #create = (event: SubmitEvent): void => {
    event.preventDefault();
    Object.assign(this.#typed, Object.fromEntries(new FormData(event.target as HTMLFormElement)));
    const { voters, observers, groups, scenario } = this.#typed;
    const plans: Record<string, Plan> = {
      numbers: { voters: Number(voters), observers: Number(observers), groups: Number(groups) },
      lobby: { lobby: true },
      scenario: { scenario },
    };
    this.shell.show(
      new Facilitator(this.shell, newHosted(plans[this.#kind]), (refusal) => {
        this.#refusal = refusal;
        this.shell.show(this);
      }),
    );
  };

  #number(name: string, least: number) {
    return html`<label class="field">${this.shell.t(`workshop.create.${name}`)}
      <input name=${name} type="number" min=${least} max=${maxMembers} value=${this.#typed[name]} required></label>`;
  }

  #fields() {
    const { t } = this.shell;
    if (this.#kind === "lobby") return html`<p class="muted">${t("workshop.create.lobbyHelp")}</p>`;
    if (this.#kind === "numbers") {
      return html`<div class="row">${this.#number("voters", 1)}${this.#number("observers", 0)}${this.#number("groups", 0)}</div>`;
    }
    return html`<label class="field">${t("workshop.create.scenarioHelp")}
      <textarea class="mono" name="scenario" rows="6" maxlength="50000" spellcheck="false" required
        placeholder=${"servers 1-5\nobservers 6"} .value=${this.#typed.scenario}></textarea></label>`;
  }

  render() {
    const { t } = this.shell;
    if (this.isStatic) {
      return html`<main class="narrow"><section class="card">
        <h2>${t("workshop.static.title")}</h2>
        <p>${t("workshop.static.text")}</p>
        <p><code>fleplay workshop</code></p>
      </section></main>`;
    }
    const refusal = this.#refusal;
    return html`<main class="narrow">
      <p class="lead">${t("workshop.lead")}</p>
      <form class="card" @submit=${this.#create}>
        <h2>${t("workshop.create.title")}</h2>
        <div role="radiogroup" aria-label=${t("workshop.create.title")}>
          ${kinds.map(
            (kind) => html`<label class="check"><input type="radio" name="kind" .checked=${kind === this.#kind}
              @change=${() => {
                this.#kind = kind;
                this.shell.changed();
              }}> ${t(`workshop.create.${kind}`)}</label>`,
          )}
        </div>
        ${this.#fields()}
        ${refusal ? html`<p class="banner trouble" role="alert">${t(`workshop.refusal.${refusal.code}`)} ${refusal.detail}</p>` : nothing}
        <button class="primary big">${t("workshop.create.button")}</button>
        ${hostedRooms().map(({ code }) => html`<a href="workshop?host=${code}">${t("workshop.create.return", { code })}</a>`)}
      </form>
      <form class="card" action="workshop">
        <h2>${t("workshop.join.title")}</h2>
        <div class="row ends">
          <label class="field">${t("workshop.join.code")}
            <input class="mono" name="room" required autocomplete="off" autocapitalize="characters" spellcheck="false"></label>
          <button>${t("workshop.join.button")}</button>
        </div>
      </form>
    </main>`;
  }
}
