import type { ScriptedAction } from "../../engine/methods.ts";
import type { EventStore } from "../../events/store.ts";

/** A moment at which a lesson waits for the reader. */
export interface Stop {
  at: number;
  /** "end" is added to a scenario that goes on after its last stop. */
  verb: "step" | "ask" | "goal" | "end";
  /** Its index among the scenario's actions. */
  action: number;
  text: string;
  choices: ScriptedAction["choices"];
  /** Of a goal: the steps that follow it at the same time. */
  hints: string[];
}

export function isStop({ verb }: ScriptedAction): boolean {
  return verb === "step" || verb === "ask" || verb === "goal";
}

/** Whether an action changes the run. */
export function isMove(action: ScriptedAction): boolean {
  return !isStop(action) && action.verb !== "note" && action.verb !== "expect";
}

/** The stops of a run that is shown from `start` to `end`. */
export function stopsOf(actions: ScriptedAction[], start: number, end: number): Stop[] {
  const stops: Stop[] = [];
  actions.forEach((action, index) => {
    if (!isStop(action) || action.at < start) return;
    const { at, verb, text, choices } = action;
    const last = stops.at(-1);
    if (verb === "step" && last?.verb === "goal" && last.at === at) last.hints.push(text);
    else stops.push({ at, verb: verb as Stop["verb"], action: index, text, choices, hints: [] });
  });
  const last = stops.at(-1);
  if (last && (last.verb === "ask" || actions.some((action) => action.at > last.at && isMove(action)))) {
    const at = Math.max(end, actions[actions.length - 1].at);
    stops.push({ at, verb: "end", action: actions.length, text: "", choices: [], hints: [] });
  }
  return stops;
}

/** Finds the engine's verdicts on goals, reading each event of a run once. */
export class GoalVerdicts {
  #read = 0;
  readonly #seqs = new Map<number, number>();

  constructor(readonly store: EventStore) {}

  /** The verdict on the goal that is this action, among the events before `cursor`. */
  of(action: number, cursor: number): "met" | "ruledOut" | undefined {
    const { store } = this;
    for (; this.#read < cursor; this.#read++) {
      if (store.kindOf(this.#read) === "Expectation") this.#seqs.set(store.get(this.#read).index, this.#read);
    }
    const seq = this.#seqs.get(action);
    if (seq === undefined || seq >= cursor || store.setup.actions[action].verb !== "goal") return undefined;
    return store.get(seq).reason === "Held" ? "met" : "ruledOut";
  }
}
