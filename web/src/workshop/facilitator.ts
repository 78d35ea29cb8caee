import { html, nothing } from "lit";
import { controls } from "./controls.ts";
import { type Hosted, keepHosted } from "./hosted.ts";
import { invitation } from "./invitation.ts";
import { Link } from "./link.ts";
import { pollResult } from "./poll.ts";
import type { Notice, Refusal, Roster } from "./protocol.ts";
import { crowd, rosterList, waitingFor } from "./roster.ts";
import { loadPlayground, Stages, type Take } from "./stages.ts";
import { linkStatus, type Shell, type View } from "./view.ts";

/** How long an empty room waits before it suspects the network. */
const lonelyAfter = 40_000;

/** The projector's screen. */
export class Facilitator implements View {
  readonly #link: Link;
  readonly #stages: Stages;
  #waitedLong = false;
  #visited = false;

  /** `refused` is called if a new room cannot be opened. */
  constructor(
    private readonly shell: Shell,
    private readonly room: Hosted,
    private readonly refused?: (refusal: Refusal) => void,
  ) {
    this.#link = new Link(room.code, {
      greeting: () => ({
        secret: room.secret,
        plan: room.plan,
        save: room.save,
        page: location.origin + location.pathname,
      }),
      changed: () => this.#changed(),
      notice: (notice) => this.#notice(notice),
      watched: (piece) => this.#stages.watch(this.#link.roster, piece),
    });
    this.#stages = new Stages(shell, this.#link.send);
    // The lobby's wait is the time for it, so that the first votes are not missed.
    void loadPlayground();
    setTimeout(() => {
      this.#waitedLong = true;
      shell.changed();
    }, lonelyAfter);
  }

  #notice({ save, roster }: Notice): void {
    this.#visited ||= Boolean(roster?.people.length);
    if (!save) return;
    if (!this.room.save) history.replaceState(null, "", `?host=${this.room.code}`);
    Object.assign(this.room, { save, plan: undefined });
    keepHosted(this.room);
  }

  #changed(): void {
    const { state, refusal } = this.#link;
    if (state === "ended" && refusal && !this.room.save) this.refused?.(refusal);
    if (refusal?.code === "ended") keepHosted(this.room, false);
    this.shell.changed();
  }

  #saveButtons() {
    const { t } = this.shell;
    const button = (label: string, takes: Take[], suffix: string) => {
      const save = () =>
        takes.map((take) => this.#stages.save(take, `room-${this.room.code}-${take.table + 1}${suffix}`));
      return takes.length > 0 ? html`<button @click=${save}>${label}</button>` : nothing;
    };
    const { takes, earlier } = this.#stages;
    return [
      button(t("workshop.do.save"), takes.slice(0, this.#link.roster?.tables.length || undefined), ""),
      button(t("workshop.do.saveEarlier"), earlier, "-earlier"),
    ];
  }

  #lobby(roster: Roster, invite: unknown) {
    const { t } = this.shell;
    const { send } = this.#link;
    const present = roster.people.filter(({ left }) => !left);
    const start = (event: SubmitEvent) => {
      event.preventDefault();
      send({ do: String(new FormData(event.target as HTMLFormElement).get("deal")) });
    };
    return html`<main class="lobby">
      ${linkStatus(t, this.#link)}${invite}
      <h2>${t("workshop.lobby.present", { count: present.length })}</h2>
      ${crowd(t, present)}
      <form class="row centred" @submit=${start}>
        <label class="check"><input type="radio" name="deal" value="deal-one" checked> ${t("workshop.lobby.one")}</label>
        <label class="check"><input type="radio" name="deal" value="deal-fives"> ${t("workshop.lobby.fives")}</label>
        <button class="primary big">${t("workshop.lobby.start")}</button>
      </form>
      ${controls(t, roster, send, this.#saveButtons())}
    </main>`;
  }

  render() {
    const { t } = this.shell;
    const { roster, welcome, send } = this.#link;
    if (!roster) return html`<main class="narrow">${linkStatus(t, this.#link)}</main>`;
    const invite = invitation(t, this.room.code, welcome, this.#waitedLong && !this.#visited);
    if (roster.lobby) return this.#lobby(roster, invite);
    const many = roster.tables.length > 1;
    return html`<main class="projector">
      <div class="show">
        ${linkStatus(t, this.#link)}
        ${roster.tables.some(({ full }) => full) ? html`<p class="banner trouble">${t("workshop.recordingFull")}</p>` : nothing}
        ${controls(t, roster, send, this.#saveButtons())}
        ${this.#stages.render(roster)}
      </div>
      <div class="side" role="group" tabindex="0" aria-label=${t("workshop.people")}>${invite}${waitingFor(t, roster, send)}${roster.tables.map((table, i) => pollResult(t, table, many ? i + 1 : 0))}${rosterList(t, roster, send)}</div>
    </main>`;
  }
}
