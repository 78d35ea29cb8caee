import type { FleEvent } from "../../events/event.ts";
import type { World } from "../../events/world.ts";
import type { Look } from "../../stage/look.ts";
import { describeEvent, verdictWord } from "../../words/describe.ts";
import { formatTime, formatZxid } from "../../words/format.ts";
import type { Chart } from "./chart.ts";
import { promptVerdict } from "./filter.ts";
import { badgeText, messageText } from "./labels.ts";

/** Keeps text as text: Mermaid reads these as the end of a statement, a comment, a directive, markup or mathematics. */
function escaped(text: string): string {
  return text.replace(/[#;%<>&"`${}\p{Cc}]/gu, (sign) => `#${sign.codePointAt(0)};`);
}

function voteText({ vote, state }: FleEvent, verdict: FleEvent | undefined, { t, zxids }: Look): string {
  const { leader, round, peerEpoch } = vote;
  const values = { state, leader, round, epoch: peerEpoch, zxid: formatZxid(vote.zxid, zxids) };
  const text = leader < 0 ? t("sequence.noVote", values) : t("sequence.vote", values);
  return [text, verdict && verdictWord(verdict, t)].filter(Boolean).join(" → ");
}

/** The marks from place `first` to before `end`, as a Mermaid sequence diagram. A message is written where it ends. */
export function mermaidOf(
  { store, seqs, filter }: Chart,
  world: World,
  look: Look,
  [first, end]: [number, number],
): string {
  const { members } = world.setup;
  const lane = (seat: number) => `S${members[seat].id}`;
  const everyLane = [...new Set([filter.seats[0], filter.seats[filter.seats.length - 1]])].map(lane).join(",");
  const statementOf = (event: FleEvent): string[] => {
    const { kind, seq, at, server } = event;
    if (kind === "Action")
      return [`Note over ${everyLane}: ${formatTime(at)} · ${escaped(describeEvent(world, event, look))}`];
    if (kind !== "Sent" && kind !== "Arrived" && kind !== "Lost")
      return [`Note over ${lane(server)}: ${escaped(badgeText(world, event, look))}`];
    if (kind === "Sent" && store.partnerOf(seq) >= 0) return [];
    const sent = kind === "Sent" ? event : store.get(store.partnerOf(seq));
    const verdict = kind === "Arrived" ? promptVerdict(store, seq) : undefined;
    const text = sent.message === "Notification" ? voteText(sent, verdict, look) : messageText(sent, look);
    const arrow = { Sent: "--)", Arrived: sent.inferred ? "-->>" : "->>", Lost: "-x" }[kind];
    return [`${lane(sent.server)}${arrow}${lane(sent.peer)}: ${escaped(text)}`];
  };
  const participants = filter.seats.map((seat) => {
    const { id, name } = members[seat];
    return `participant ${lane(seat)} as ${escaped(`${look.t("core.stage.server", { id })} ${name}`.trim())}`;
  });
  const statements = seqs.slice(first, end).flatMap((seq) => statementOf(store.get(seq)));
  return `${["sequenceDiagram", ...participants, ...statements].join("\n    ")}\n`;
}
