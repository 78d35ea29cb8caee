import { html, nothing } from "lit";
import { recall, remember } from "../index/storage.ts";
import { randomText } from "./hosted.ts";
import { Link } from "./link.ts";
import { OwnServer } from "./own-server.ts";
import { pollChoices, pollResult } from "./poll.ts";
import type { Roster, Seat, Table } from "./protocol.ts";
import { quizCards } from "./quiz.ts";
import { ballotBox, identity, messages, myVote, ownButtons } from "./seat-view.ts";
import { Stages } from "./stages.ts";
import { linkStatus, type Shell, type View } from "./view.ts";

/** A participant's screen: their own server, or without a seat the stage. */
export class Participant implements View {
  readonly #link: Link;
  readonly #stages: Stages;
  #own?: OwnServer;
  /** My guesses, by the poll's number. */
  readonly #guesses = new Map<number, number>();

  constructor(
    private readonly shell: Shell,
    private readonly code: string,
  ) {
    // The token outlives a reload, and the load's name does not: the room tells a reload from a wake by that.
    const load = randomText(16);
    let token = recall<string>("sessionStorage", `seat.${code}`);
    this.#stages = new Stages(shell);
    this.#link = new Link(code, {
      greeting: () => ({ token, load, name: recall("sessionStorage", "name") }),
      changed: () => shell.changed(),
      notice: ({ welcome }) => {
        token = welcome?.token ?? token;
        if (welcome) remember("sessionStorage", `seat.${code}`, token);
      },
      watched: (piece) => this.#stages.watch(this.#link.roster, piece),
      booted: (seat) => {
        const place = this.#place();
        this.#own = place?.table.seats[seat] && new OwnServer(seat, place.table.seats);
      },
      events: (batch) => this.#own?.take(batch),
    });
    addEventListener("pagehide", ({ persisted }) => persisted || this.#link.send({ do: "leave" }));
  }

  #place(): { number: number; table: Table; seat: Seat } | undefined {
    for (const [number, table] of this.#link.roster?.tables.entries() ?? []) {
      const seat = table.seats.find(({ person }) => person === this.#link.welcome.person);
      if (seat) return { number, table, seat };
    }
    return undefined;
  }

  #nickname(roster: Roster) {
    const me = roster.people.find(({ number }) => number === this.#link.welcome.person);
    const rename = (event: Event) => {
      const text = (event.target as HTMLInputElement).value;
      remember("sessionStorage", "name", text);
      this.#link.send({ do: "name", text });
    };
    return html`<label class="field">${this.shell.t("workshop.nickname")}
      <input maxlength="24" autocomplete="nickname" enterkeyhint="done" .value=${me?.name ?? ""} @change=${rename}></label>`;
  }

  #poll(number: number, table: Table, ensemble = 0) {
    const { t } = this.shell;
    const { poll } = table;
    if (poll?.winner !== -1) return pollResult(t, table, ensemble);
    return pollChoices(t, table, ensemble, this.#guesses.get(poll.number), (seat) => {
      this.#guesses.set(poll.number, seat);
      this.#link.send({ do: "guess", table: number, seat });
    });
  }

  #watching(roster: Roster) {
    const { t } = this.shell;
    const free = !roster.settings.locked && roster.tables.some(({ seats }) => seats.some(({ person }) => !person));
    document.title = t("workshop.title");
    return html`<main class="watcher">
      ${linkStatus(t, this.#link)}
      <p class="banner">${t(free ? "workshop.watch.free" : "workshop.watch.full")}
        ${free ? html`<button class="primary" @click=${() => this.#link.send({ do: "sit" })}>${t("workshop.watch.sit")}</button>` : nothing}</p>
      ${this.#stages.render(roster)}
      ${roster.tables.map((table, i) => this.#poll(i, table, roster.tables.length > 1 ? i + 1 : 0))}
      ${this.#nickname(roster)}
    </main>`;
  }

  render() {
    const { t } = this.shell;
    const { roster, send, state } = this.#link;
    const status = linkStatus(t, this.#link);
    const [place, own] = [this.#place(), this.#own];
    if (roster && !roster.lobby && !place && state !== "ended") return this.#watching(roster);
    if (!roster || !place || !own || state === "ended") {
      document.title = t("workshop.title");
      const waiting = roster?.lobby && state !== "ended";
      return html`<main class="narrow">${status}${
        waiting
          ? html`<section class="card"><h2>${t("workshop.lobby.in", { code: this.code })}</h2><p>${t("workshop.lobby.wait")}</p>${this.#nickname(roster)}</section>`
          : nothing
      }</main>`;
    }
    const { frozen, algorithm } = roster.settings;
    const quiz = algorithm ? this.#link.quiz() : {};
    const { correct = 0, answered } = place.seat;
    return html`<main class="narrow">
      ${status}${frozen ? html`<p class="banner">${t("workshop.frozen")}</p>` : nothing}
      ${identity(t, own, place.seat)}
      ${quizCards(t, own.world, quiz, send)}
      ${this.#poll(place.number, place.table)}
      ${ownButtons(t, own, send)}${myVote(t, own)}${ballotBox(t, own, Boolean(quiz.question))}${messages(t, own)}
      ${this.#nickname(roster)}
      <p class="muted">${[
        t("workshop.room", { code: this.code }),
        roster.tables.length > 1 && t("workshop.ensemble", { number: place.number + 1 }),
        answered && t("workshop.quiz.score", { correct, answered }),
      ]
        .filter(Boolean)
        .join(" · ")}</p>
    </main>`;
  }
}
