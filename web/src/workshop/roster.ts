import { html, nothing } from "lit";
import type { Translate } from "../words/catalogue.ts";
import { chip } from "./poll.ts";
import type { Person, Roster, Seat, Send } from "./protocol.ts";
import { nameOf } from "./view.ts";

function presence(t: Translate, person: Person | undefined) {
  if (!person?.away) return nothing;
  return html`<span class="tag">${t(person.left ? "workshop.roster.left" : "workshop.roster.away")}</span>`;
}

function seatRow(t: Translate, roster: Roster, send: Send, table: number, seat: number, entry: Seat) {
  const { id, epoch, zxid, answered, correct = 0 } = entry;
  const person = roster.people.find(({ number }) => number === entry.person);
  const who = person ? nameOf(t, person) : t(entry.bot ? "workshop.roster.bot" : "workshop.roster.free");
  return html`<li>
    ${chip(entry.up ? seat : -1, id)}
    <span class="who"><bdi class=${person ? "" : "muted"}>${who}</bdi> ${presence(t, person)}
      <small class="muted">${t("workshop.disk", { epoch, zxid })}${answered ? ` · ${t("workshop.quiz.score", { correct, answered })}` : ""}</small>
    </span>
    ${
      entry.question
        ? html`<button class="stuck" aria-label=${t("workshop.roster.moveOnOne", { id })}
            @click=${() => send({ do: "move-on", table, seat })}>${t("workshop.roster.moveOn")}</button>`
        : nothing
    }
    ${
      person || entry.bot
        ? html`<button class="quiet" aria-label=${t("workshop.roster.freeSeat", { id })} title=${t("workshop.roster.freeSeat", { id })}
            @click=${() => send({ do: "free", table, seat })}>×</button>`
        : nothing
    }
  </li>`;
}

export function crowd(t: Translate, people: Person[]) {
  return html`<ul class="crowd">${people.map((person) => html`<li><bdi>${nameOf(t, person)}</bdi> ${presence(t, person)}</li>`)}</ul>`;
}

/** Says how many people the timers wait for, if any. */
export function waitingFor(t: Translate, roster: Roster, send: Send) {
  const count = roster.tables.flatMap((table) => table.seats).filter(({ question }) => question).length;
  if (count === 0) return nothing;
  return html`<p class="banner">${t("workshop.roster.thinking", { count })}
    <button @click=${() => send({ do: "move-all-on" })}>${t("workshop.roster.moveAllOn")}</button></p>`;
}

/** Who sits where, and who watches. */
export function rosterList(t: Translate, roster: Roster, send: Send) {
  const seats = roster.tables.flatMap((table) => table.seats);
  const watching = roster.people.filter(({ number, left }) => !left && !seats.some(({ person }) => person === number));
  return html`<section class="roster" aria-label=${t("workshop.roster.title")}>
    <h2>${t("workshop.roster.seated", { taken: seats.filter(({ person }) => person).length, seats: seats.length })}</h2>
    ${roster.tables.map(
      (entry, table) => html`
        ${roster.tables.length > 1 ? html`<h3>${t("workshop.ensemble", { number: table + 1 })}</h3>` : nothing}
        <ul class="seats">${entry.seats.map((each, seat) => seatRow(t, roster, send, table, seat, each))}</ul>`,
    )}
    ${watching.length > 0 ? html`<h3>${t("workshop.roster.watching", { count: watching.length })}</h3>${crowd(t, watching)}` : nothing}
  </section>`;
}
