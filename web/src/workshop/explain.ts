import { html } from "lit";
import type { FleEvent, Vote } from "../events/event.ts";
import { candidateOf, type Server, type World } from "../events/world.ts";
import type { Translate } from "../words/catalogue.ts";
import { formatZxid } from "../words/format.ts";
import { chip } from "./poll.ts";

/** The fields of a vote, under the names that a verdict gives them. */
const fields = {
  Round: (vote: Vote) => vote.round,
  Epoch: (vote: Vote) => vote.peerEpoch,
  Zxid: (vote: Vote) => formatZxid(vote.zxid),
  ID: (vote: Vote) => vote.leader,
};

export function voteChip(world: World, vote: Vote | undefined) {
  return chip(candidateOf(world, vote), vote && vote.leader >= 0 ? vote.leader : "–");
}

/** Says what a verdict did, and which field decided it. */
export function explainVerdict(t: Translate, world: World, { reason, field, peer, vote, mine }: FleEvent): string {
  const read = fields[field as keyof typeof fields];
  const values = { from: world.setup.members[peer].id, id: vote.leader, mine: mine.leader, round: vote.round };
  const because = field === "None" ? "" : t(`workshop.field.${field}`, { theirs: read?.(vote), ours: read?.(mine) });
  return `${t(`workshop.verdict.${reason}`, values)} ${because}`.trim();
}

/** Says why a server has the vote that it has. */
export function explainVote(t: Translate, world: World, { cause, adoption, vote }: Server): string {
  if (!cause || !vote) return t("workshop.why.down");
  if (cause.kind === "Settled") {
    const key = cause.reason === "FinalizeWait" ? "workshop.why.elected" : "workshop.why.joined";
    return t(key, { id: vote.leader, count: cause.seats.length });
  }
  if (cause.kind === "Proposed" && adoption) return explainVerdict(t, world, adoption);
  if (vote.leader < 0) return t("workshop.why.observer");
  return t(cause.reason === "Started" ? "workshop.why.started" : "workshop.why.again");
}

/** The two votes of a verdict, side by side. `reveal` marks the field that decided. */
export function comparison(t: Translate, { vote, mine, field }: FleEvent, reveal: boolean) {
  return html`<table class="comparison">
    <tr><td></td><th scope="col">${t("workshop.quiz.theirs")}</th><th scope="col">${t("workshop.quiz.mine")}</th></tr>
    ${Object.entries(fields).map(
      ([name, read]) => html`<tr class=${reveal && name === field ? "decided" : ""}>
        <th scope="row">${t(`workshop.fieldName.${name}`)}</th><td>${read(vote)}</td><td>${read(mine)}</td></tr>`,
    )}
  </table>`;
}
