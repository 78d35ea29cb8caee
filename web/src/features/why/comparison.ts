import { css, html, nothing, type TemplateResult } from "lit";
import type { Field, FleEvent, Vote } from "../../events/event.ts";
import type { Host } from "../../host.ts";
import { decorate } from "../glossary/index.ts";
import { voteChip } from "../panel/parts.ts";

export const comparisonStyles = css`
  .comparison { margin-bottom: 8px; table-layout: fixed; }
  .comparison :is(td, thead th) { text-align: center; overflow-wrap: anywhere; }
  .comparison thead :is(td:first-child) { width: 4.2em; }
  .comparison thead .sign { width: 1.8em; }
  .comparison thead .outcome { width: 27%; }
  .comparison .outcome { color: var(--muted); font-size: 0.9em; text-align: left; }
  .comparison .idle { color: var(--muted); }
  .comparison .decides { background: color-mix(in srgb, var(--accent) 13%, transparent); font-weight: 700; }
  .comparison .decides .outcome { color: var(--ink); }
`;

/** The fields, in the order in which the core reports them. */
const fields = ["Round", "Epoch", "Zxid", "ID"] as const satisfies Field[];
type Compared = (typeof fields)[number];

function numbersOf({ round, peerEpoch, zxid, leader }: Vote, field: Compared): number[] {
  return { Round: [round], Epoch: [peerEpoch], Zxid: [zxid.epoch, zxid.counter], ID: [leader] }[field];
}

function signOf({ vote, mine }: FleEvent, field: Compared): string {
  const theirs = numbersOf(vote, field);
  const difference = numbersOf(mine, field).reduce((found, number, place) => found || theirs[place] - number, 0);
  return ["<", "=", ">"][Math.sign(difference) + 1];
}

function cellOf(host: Host, vote: Vote, field: Compared): unknown {
  if (field === "ID") return voteChip(host, vote);
  if (field === "Round") return vote.round;
  if (vote.leader < 0) return "–";
  return field === "Zxid" ? host.zxid(vote.zxid) : vote.peerEpoch;
}

/** What part a field had in the verdict. The event names the one that decided; the others follow from their place. */
function partOf(verdict: FleEvent, field: Compared) {
  const { reason } = verdict;
  if (field === verdict.field) return "decides";
  if (field === "Round" && reason.startsWith("NewRound")) return "newRound";
  if (field === "Round" && reason.endsWith("Wait")) return "ignored";
  const decider = verdict.field === "Weight" ? 0.5 : fields.indexOf(verdict.field as Compared);
  if (decider >= 0 && fields.indexOf(field) > decider) return "unreached";
  // Only with a broken rule is a field that differs passed over.
  return signOf(verdict, field) === "=" ? "tie" : "ignored";
}

const comparing = /^(Adopted|Outranked|Agrees|NewRound.*|OldRound|.*Wait)$/;

/** The vote that arrived beside the one that it was held against. */
export function renderComparison(host: Host, verdict: FleEvent): TemplateResult | typeof nothing {
  if (verdict.kind !== "Verdict" || !comparing.test(verdict.reason)) return nothing;
  const { t } = host;
  const row = (field: Field, part: string, theirs: unknown, sign: string, mine: unknown) => {
    const idle = part === "unreached" || part === "ignored";
    return html`<tr class=${idle ? "idle" : part}>
      <th scope="row">${decorate(host, t(`core.field.${field}`))}</th>
      <td>${theirs}</td><td>${idle ? "" : sign}</td><td>${mine}</td><td class="outcome">${t(`why.part.${part}`)}</td>
    </tr>`;
  };
  const rows = fields.map((field) => {
    const [theirs, mine] = [verdict.vote, verdict.mine].map((vote) => cellOf(host, vote, field));
    return row(field, partOf(verdict, field), theirs, signOf(verdict, field), mine);
  });
  if (verdict.field === "Weight") rows.splice(1, 0, row("Weight", "decides", 0, "", ""));
  const ids = { id: host.id(verdict.server), peer: host.id(verdict.peer) };
  const mine = verdict.reason.startsWith("NewRound") ? t("why.ownDisk", ids) : t("why.ownVote", ids);
  return html`<table class="comparison" aria-label=${t("why.comparison")}>
    <thead><tr>
      <td></td><th scope="col">${t("why.arrived", ids)}</th><td class="sign"></td><th scope="col">${mine}</th><td class="outcome"></td>
    </tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
}
