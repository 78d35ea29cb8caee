import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { decodeEvents, type FleEvent } from "../events/event.ts";
import type { World } from "../events/world.ts";
import type { Translate } from "../words/catalogue.ts";
import { formatIds } from "../words/format.ts";
import { comparison, explainVerdict } from "./explain.ts";
import type { Quiz } from "./link.ts";
import type { Send } from "./protocol.ts";

function ballotValues(world: World, ballot: FleEvent) {
  const { members } = world.setup;
  return {
    id: ballot.mine.leader,
    ids: formatIds(ballot.seats.map((seat) => members[seat].id)),
    voters: members.filter(({ observer }) => !observer).length,
    have: ballot.have,
    need: ballot.need,
  };
}

/** How the last answer went, and the question that waits now. */
export function quizCards(t: Translate, world: World, { question, result }: Quiz, send: Send) {
  return html`<div aria-live="polite" class="stack">
    ${question ? keyed(question.number, questionCard(t, world, question, send)) : nothing}
    ${result ? resultCard(t, world, result) : nothing}
  </div>`;
}

function questionCard(t: Translate, world: World, { number, about }: NonNullable<Quiz["question"]>, send: Send) {
  const [event] = decodeEvents(about);
  const aboutVote = event.kind === "Verdict";
  const choices = aboutVote ? ["adopt", "keep", "ignore"] : ["yes", "no"];
  const title = aboutVote
    ? t("workshop.quiz.vote", { from: world.setup.members[event.peer].id, id: event.vote.leader })
    : t("workshop.quiz.quorum", ballotValues(world, event));
  return html`<section class="card ask" data-question=${number}>
    <h2>${title}</h2>
    ${aboutVote ? comparison(t, event, false) : nothing}
    <div class="choices">${choices.map(
      (choice) =>
        html`<button class="big" @click=${() => send({ do: "choose", question: number, choice })}>${t(`workshop.choice.${choice}`)}</button>`,
    )}</div>
  </section>`;
}

function resultCard(t: Translate, world: World, { about, right, correct }: NonNullable<Quiz["result"]>) {
  const [event] = decodeEvents(about);
  const grouped = world.servers[event.server].groupSums.length > 0;
  const explanation =
    event.kind === "Verdict"
      ? explainVerdict(t, world, event)
      : `${t(grouped ? "workshop.quiz.groups" : "workshop.quiz.votes", ballotValues(world, event))} ${t(`workshop.quiz.${right}`)}`;
  return html`<section class="card">
    <h2 class=${correct ? "good" : "bad"}>${correct ? t("workshop.quiz.right") : t("workshop.quiz.wrong", { choice: t(`workshop.choice.${right}`) })}</h2>
    <p>${explanation}</p>
    ${event.kind === "Verdict" && !correct ? comparison(t, event, true) : nothing}
  </section>`;
}
