import type { FleEvent } from "./event.ts";
import type { World } from "./world.ts";

/** Seconds for which a caption stays before one of the same weight or less may replace it. */
export const readingTime = 2;

const worded = ["note", "step", "ask", "goal"];

/** How much an event matters to the story; 0 if the caption passes over it. */
function weightOf(world: World, event: FleEvent): number {
  switch (event.kind) {
    case "Violation":
      return 6;
    case "Expectation":
      return event.reason === "Failed" && world.setup.actions[event.index]?.verb !== "goal" ? 6 : 0;
    case "Crashed":
      return event.reason === "None" ? 3 : 6;
    case "Action": {
      const verb = world.setup.actions[event.index]?.verb;
      return !verb || verb === "expect" || worded.includes(verb) ? 0 : 4;
    }
    case "ClientWrite":
      return event.reason === "Asked" ? 0 : 5;
    case "Settled":
      if (event.reason === "Started") return 0;
      return event.state === "LEADING" ? 3 : event.reason === "FinalizeWait" ? 0 : 2;
    case "Looking":
      return event.reason === "Started" ? 0 : 2;
    case "Sync":
      return event.message === "Trunc" ? 3 : 0;
    case "Verdict":
      return ["Adopted", "NewRoundAdopted", "NewRoundOwn", "CancelsWait"].includes(event.reason) ? 1 : 0;
    default:
      return 0;
  }
}

/** Picks the events that the caption tells, few enough to be read. */
export function noteHeadline(world: World, event: FleEvent): void {
  const weight = weightOf(world, event);
  if (event.kind === "Action") {
    if (world.setup.actions[event.index]?.verb === "note") world.note = event;
    else if (weight > 0 && event.at !== world.note?.at) world.note = undefined;
  }
  if (weight === 0) return;
  const old = world.headline;
  const outweighs = !old || weight > weightOf(world, old) || (event.kind === "Action" && event.at > old.at);
  if (outweighs || world.pace.age(old.at, event.at) >= readingTime) world.headline = event;
}

/** Pings, timers and checks that pass: the pace does not slow down for them, and a step passes over them. */
export function isRoutine(event: FleEvent): boolean {
  switch (event.kind) {
    case "Timer":
    case "Diagnosis":
      return true;
    case "Expectation":
      return event.reason === "Held";
    default:
      return event.message === "Ping";
  }
}

const plumbing = ["Dialed", "DialFailed", "Connected", "Disconnected", "Queued"];

/** Whether the pace makes room for an event. Calls and hang-ups are shown in passing. */
export function setsPace(event: FleEvent): boolean {
  return !isRoutine(event) && !plumbing.includes(event.kind) && event.message !== "Hello";
}

/** Whether an event, not yet folded, opens a new part of the story. */
export function beginsEpisode(world: World, { kind, server, state }: FleEvent): boolean {
  if (kind === "Settled") return state === "LEADING";
  if (kind === "Looking") return world.servers[server].phase === "Serving";
  return kind === "Action" || kind === "Started" || kind === "Crashed" || kind === "Service";
}
