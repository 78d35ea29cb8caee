import type { FleEvent } from "../events/event.ts";
import { isRoutine } from "../events/headline.ts";
import type { EventStore } from "../events/store.ts";

const alwaysStep = [
  "Verdict",
  "Action",
  "Looking",
  "Settled",
  "Established",
  "Silence",
  "Crashed",
  "ClientWrite",
  "Violation",
  "DialFailed",
];

/** Whether a step stops here. What follows from it in the same instant, such as votes sent, belongs to that step. */
function beginsStep(store: EventStore, event: FleEvent): boolean {
  if (event.kind === "Action") return store.setup.actions[event.index]?.verb !== "expect";
  if (event.kind === "Arrived") return event.message !== "Notification" && !isRoutine(event);
  if (event.kind === "Lost") return event.message === "Notification";
  return alwaysStep.includes(event.kind);
}

/** The nearest event from `seq` on, in that direction, that begins a step; or -1. */
export function findStep(store: EventStore, seq: number, direction: 1 | -1): number {
  for (let next = seq; next >= 0 && next < store.length; next += direction) {
    if (beginsStep(store, store.get(next))) return next;
  }
  return -1;
}

/** The cursor after the step that begins at `seq`. */
export function endOfStep(store: EventStore, seq: number): number {
  let end = seq + 1;
  const sameInstant = () => end < store.length && store.timeOf(end) === store.timeOf(seq);
  while (sameInstant() && store.kindOf(end) !== "Arrived" && !beginsStep(store, store.get(end))) end++;
  return end;
}
