import { html, nothing } from "lit";
import { candidateColour } from "../stage/look.ts";
import type { Translate } from "../words/catalogue.ts";
import type { Table } from "./protocol.ts";

/** A server's id on its own colour. */
export function chip(seat: number, id: number | string) {
  return html`<span class="chip" .style=${`background:${candidateColour(seat)}`}>${id}</span>`;
}

/** Names an ensemble, counted from 1, where there are several. */
function whose(t: Translate, number: number) {
  return number ? html`<small class="muted">${t("workshop.ensemble", { number })}</small>` : nothing;
}

/** How many have guessed, and once there is a leader the guesses against it. */
export function pollResult(t: Translate, { poll, seats }: Table, ensemble: number) {
  if (!poll) return nothing;
  const { guesses, winner, guessed } = poll;
  if (!guesses) {
    return html`<div class="card poll">${whose(t, ensemble)}<h2>${t("workshop.poll.question")}</h2><p>${t("workshop.poll.guessed", { count: guessed })}</p></div>`;
  }
  return html`<div class="card poll">${whose(t, ensemble)}
    <h2>${t("workshop.poll.won", { id: seats[winner].id, right: guesses[winner], all: guessed })}</h2>
    <ul>${guesses.map((count, seat) =>
      count > 0 || seat === winner
        ? html`<li>${chip(seat, seats[seat].id)}
            <span class="bar" .style=${`width:${(count / Math.max(guessed, 1)) * 55}%;background:${candidateColour(seat)}`}></span>
            <span>${t("workshop.poll.guesses", { count })}</span>
            ${seat === winner ? html`<b class="good">${t("workshop.poll.winner")}</b>` : nothing}</li>`
        : nothing,
    )}</ul>
  </div>`;
}

/** The candidates, with their disks, to choose from. */
export function pollChoices(
  t: Translate,
  { seats }: Table,
  ensemble: number,
  chosen: number | undefined,
  choose: (seat: number) => void,
) {
  return html`<section class="card ask">${whose(t, ensemble)}
    <h2>${t("workshop.poll.question")}</h2>
    <div class="candidates">${seats.map(({ id, observer, epoch, zxid }, seat) =>
      observer
        ? nothing
        : html`<button aria-pressed=${seat === chosen} aria-label=${t("workshop.poll.candidate", { id, epoch, zxid })} @click=${() => choose(seat)}>
            ${chip(seat, id)}<small>${t("workshop.disk", { epoch, zxid }).replace(" · ", "\n")}</small></button>`,
    )}</div>
  </section>`;
}
