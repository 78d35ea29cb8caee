import type { FleEvent } from "../../events/event.ts";
import type { EventStore } from "../../events/store.ts";
import type { Host } from "../../host.ts";

/** Pauses at an event and selects it, so that the caption and every panel speak of it. */
export function goTo(host: Host, seq: number): void {
  host.seekEvent(seq);
  host.select({ event: seq });
}

/** The selected event, for as long as the playhead stays at its moment. */
export function selectedEvent({ selection: { event }, store, time }: Host): FleEvent | undefined {
  return event >= 0 && event < store.length && store.timeOf(event) === time ? store.get(event) : undefined;
}

/** A server may be frozen for any number of the others' events, but a search must end within a frame. */
const longestSearch = 200_000;

/** What became of an Arrived notification, if the store knows yet. */
export function verdictOn(store: EventStore, arrived: FleEvent): FleEvent | undefined {
  const end = Math.min(store.length, arrived.seq + longestSearch);
  for (let seq = arrived.seq + 1; seq < end; seq++) {
    if (store.serverOf(seq) !== arrived.server) continue;
    if (store.kindOf(seq) === "Crashed") break;
    if (store.kindOf(seq) !== "Verdict" || store.partnerOf(seq) !== store.partnerOf(arrived.seq)) continue;
    const verdict = store.get(seq);
    if (verdict.peer === arrived.peer) return verdict;
  }
  return undefined;
}

/** Whether a verdict took up the vote, or at least its round. */
export function changesVote({ reason }: FleEvent): boolean {
  return ["Adopted", "NewRoundAdopted", "NewRoundOwn", "CancelsWait", "JoinedRound", "JoinedEnsemble"].includes(reason);
}
