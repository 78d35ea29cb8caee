// The public types of fle-playground.js. Here servers are ids, and times are seconds.

export type ServerState = "LOOKING" | "FOLLOWING" | "LEADING" | "OBSERVING" | "DOWN";

export interface FleEventMap {
  /** A run has loaded. */
  "fle-ready": CustomEvent<{ scenario: string }>;
  /** A server has won an election. */
  "fle-leader-elected": CustomEvent<{ leader: number; time: number }>;
  "fle-state-changed": CustomEvent<{ server: number; state: ServerState; previous: ServerState; time: number }>;
  "fle-play": CustomEvent<{ time: number }>;
  "fle-pause": CustomEvent<{ time: number }>;
  /** Playback has reached the last moment. */
  "fle-ended": CustomEvent<{ time: number }>;
  "fle-error": CustomEvent<{ message: string; line?: number; column?: number }>;
}

export interface FlePlaygroundElement extends HTMLElement {
  /** The scenario's text, with the reader's actions. Setting it loads another. */
  scenario: string;
  readonly time: number;
  readonly playing: boolean;
  /** The state of each server at the playhead, by id. */
  readonly states: Record<number, ServerState>;

  /** Each method loads the engine if need be, and rejects if the scenario or the action has a mistake. */
  play(): Promise<void>;
  pause(): void;
  /** Takes seconds, or a time such as "250ms". */
  seek(time: number | string): Promise<void>;
  step(direction?: 1 | -1): Promise<void>;
  /** Takes an action as a scenario has it, without its time: "crash 3". */
  act(action: string): Promise<void>;
  undo(): Promise<void>;
  /** Goes back to the writer's scenario, at its first moment. */
  reset(): Promise<void>;

  addEventListener<Type extends keyof FleEventMap>(
    type: Type,
    listener: (event: FleEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

export declare const FlePlayground: { new (): FlePlaygroundElement; prototype: FlePlaygroundElement };

/** Turns the fenced `fle` code blocks below `root` into playgrounds. */
export declare function upgradeFences(root?: ParentNode): Promise<void>;

declare global {
  interface HTMLElementTagNameMap {
    "fle-playground": FlePlaygroundElement;
  }
}
