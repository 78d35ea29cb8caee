import { html, nothing } from "lit";
import { candidateOf, statusOf } from "../events/world.ts";
import { candidateColour } from "../stage/look.ts";
import type { Translate } from "../words/catalogue.ts";
import { formatIds, formatZxid } from "../words/format.ts";
import { explainVerdict, explainVote, voteChip } from "./explain.ts";
import type { OwnServer } from "./own-server.ts";
import type { Seat, Send } from "./protocol.ts";
import { showInTab } from "./tab-face.ts";

/** Who I am and what state I am in. It also keeps the tab's title and icon the same. */
export function identity(t: Translate, { world, server }: OwnServer, { id, epoch, zxid }: Seat) {
  const status = statusOf(server);
  const colour = candidateColour(candidateOf(world, server.vote));
  const state = t(`workshop.status.${status}`, { leader: server.vote?.leader ?? "" });
  showInTab(id, status, state, colour);
  return html`<section class="identity" data-status=${status}>
    <div class="disc" aria-hidden="true" .style=${`background:${colour}`}>${id}</div>
    <div>
      <h2>${t("workshop.me", { id })}</h2>
      <p class="state" role="status">${state}</p>
      <p class="muted">${t("workshop.disk", { epoch, zxid })}${server.round ? ` · ${t("workshop.round", { round: server.round })}` : ""}</p>
    </div>
  </section>`;
}

export function ownButtons(t: Translate, { server, write }: OwnServer, send: Send) {
  const down = server.phase === "Down";
  const button = (what: string, disabled: boolean) =>
    html`<button class="big" ?disabled=${disabled} @click=${() => send({ do: what })}>${t(`workshop.own.${what}`)}</button>`;
  return html`<div class="choices">
      ${button("crash", down)}${button("restart", false)}${button(server.paused ? "resume" : "pause", down)}${button("write", down)}
    </div>
    <div role="status">${write ? html`<p class="muted">${t(`workshop.write.${write.reason}`, { zxid: formatZxid(write.zxid) })}</p>` : nothing}</div>`;
}

export function myVote(t: Translate, { world, server }: OwnServer) {
  const { verdict, adoption } = server;
  const newer = server.state === "LOOKING" && verdict && verdict !== adoption && verdict.peer !== server.seat;
  return html`<section class="card">
    <h2>${t("workshop.vote")} ${voteChip(world, server.vote)}</h2>
    <p>${explainVote(t, world, server)}</p>
    ${newer ? html`<p class="muted">${explainVerdict(t, world, verdict)}</p>` : nothing}
  </section>`;
}

/** With `quizzed`, it does not give away how many make a quorum. */
export function ballotBox(t: Translate, { world, server }: OwnServer, quizzed: boolean) {
  const { tally, groupSums, timer } = server;
  const box = tally?.reason === "OutOfElection" ? server.outOfElection : server.recvset;
  const count = tally && { id: tally.mine.leader, have: tally.have, need: tally.need };
  return html`<section class="card">
    <h2>${t("workshop.box.title")}</h2>
    <ul class="box">${world.setup.members.map(({ id, observer }, seat) =>
      observer
        ? nothing
        : html`<li><small>${t("workshop.box.from", { id })}</small>${voteChip(world, box[seat]?.vote)}</li>`,
    )}</ul>
    ${count && !quizzed ? html`<p>${t(groupSums.length > 0 ? "workshop.quiz.groups" : "workshop.quiz.votes", count)}</p>` : nothing}
    ${timer?.reason === "FinalizeWait" && !quizzed ? html`<p class="good">${t("workshop.box.finalizing")}</p>` : nothing}
  </section>`;
}

export function messages(t: Translate, { world, messages: list }: OwnServer) {
  return html`<section class="card">
    <h2>${t("workshop.messages.title")}</h2>
    <ul class="messages" tabindex="0" aria-label=${t("workshop.messages.title")}>${list.map(({ event, peers }) => {
      const ids = formatIds(peers.map((seat) => world.setup.members[seat].id).sort((a, b) => a - b));
      return html`<li>
        <span>${t(event.kind === "Sent" ? "workshop.messages.to" : "workshop.messages.from", { ids })}</span>
        ${event.message === "Notification" ? html`<span class="mono muted">${event.state}</span>${voteChip(world, event.vote)}` : html`<span class="mono muted">${event.message.toUpperCase()}</span>`}
      </li>`;
    })}</ul>
  </section>`;
}
