import "go-runtime";
import { moduleUrls } from "../generated/assets.ts";
import type { Command, Greeting, Notice, Refusal, Roster, Welcome } from "./protocol.ts";

/** A piece of an ensemble's recording. */
export interface Watched {
  table: number;
  take: number;
  offset: number;
  now: number;
  batch: Uint8Array;
}

export interface Quiz {
  question?: { number: number; about: Uint8Array };
  result?: { number: number; about: Uint8Array; right: string; correct: boolean };
}

interface News {
  notice?: string;
  watched?: Watched;
  /** The seat of the tab's new server, and then that server's events. */
  booted?: number;
  events?: Uint8Array;
  closed?: string;
}

/** The methods of wasm/room. */
interface Methods {
  connect(url: string, greeting: string, onNews: () => void): null;
  send(command: string): boolean;
  close(): boolean;
  take(): News[];
  quiz(): Quiz;
}

type Call = <Name extends keyof Methods>(name: Name, ...args: Parameters<Methods[Name]>) => ReturnType<Methods[Name]>;
type Serve = (name: string, ...args: unknown[]) => { value?: unknown; error?: { message: string } };

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };

let module: Promise<Call> | undefined;

/** The module runs on the page's own thread: a worker would be gone before it could say that the tab is closing. */
async function loadModule(): Promise<Call> {
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(fetch(moduleUrls.room), go.importObject);
  const serve = await new Promise<Serve>((onGoReady) => {
    Object.assign(globalThis, { onGoReady });
    void go.run(instance);
  });
  return (name, ...args) => {
    const { value, error } = serve(name, ...args);
    if (error) throw new Error(error.message);
    return value as never;
  };
}

export interface LinkListener {
  greeting(): Greeting;
  changed(): void;
  notice(notice: Notice): void;
  watched(piece: Watched): void;
  booted?(seat: number): void;
  events?(batch: Uint8Array): void;
}

/** Refusals that pass, for someone who has been in the room: the server may be starting again. */
const passing = ["", "no-room", "stopping", "stalled", "failed", "too-fast", "too-many-guesses"];
/** The server sends a beat every two seconds. */
const deadAfter = 7000;
const longestPause = 3000;
const giveUpAfter = 15 * 60_000;

/** A tab's connection to its room, which mends itself. */
export class Link {
  state: "connecting" | "open" | "mending" | "ended" = "connecting";
  welcome: Welcome = {};
  roster?: Roster;
  /** Why it has ended, or what the room last refused. */
  refusal?: Refusal;

  readonly #url: string;
  readonly #listener: LinkListener;
  #call?: Call;
  #heardAt = 0;
  #failures = 0;
  #missingSince = 0;
  #retry = 0;

  constructor(code: string, listener: LinkListener) {
    this.#url = new URL(`rooms/${encodeURIComponent(code)}`, location.href).href.replace(/^http/, "ws");
    this.#listener = listener;
    void this.#start();
  }

  readonly send = (command: Command): void => {
    this.refusal = this.#call?.("send", JSON.stringify(command)) ? undefined : { code: "offline" };
    this.#listener.changed();
  };

  quiz(): Quiz {
    return this.#call?.("quiz") ?? {};
  }

  async #start(): Promise<void> {
    try {
      module ??= loadModule();
      this.#call = await module;
    } catch (cause) {
      return this.#end({ code: "not-loaded", detail: String(cause) });
    }
    // A socket that died while the phone slept, or when it changed network, never says so.
    const check = () => {
      if (this.state !== "ended" && Date.now() - this.#heardAt > deadAfter) this.#closed("", 0);
    };
    setInterval(check, 1000);
    document.addEventListener("visibilitychange", check);
    addEventListener("online", () => this.state === "mending" && this.#connect());
    this.#connect();
  }

  #connect(): void {
    clearTimeout(this.#retry);
    this.#heardAt = Date.now();
    const greeting = JSON.stringify(this.#listener.greeting());
    this.#call?.("connect", this.#url, greeting, () => queueMicrotask(() => this.#take()));
  }

  #take(): void {
    this.#heardAt = Date.now();
    let changed = false;
    for (const { notice, watched, booted, events, closed } of this.#call?.("take") ?? []) {
      if (notice) this.#notice(JSON.parse(notice));
      if (watched) this.#listener.watched(watched);
      else changed = true;
      if (booted !== undefined) this.#listener.booted?.(booted);
      if (events) this.#listener.events?.(events);
      // The pause is random, so that a class does not come back in one burst.
      if (closed !== undefined)
        this.#closed(closed, Math.min(200 * 2 ** this.#failures, longestPause) * (0.5 + Math.random() / 2));
    }
    if (changed) this.#listener.changed();
  }

  #notice(notice: Notice): void {
    if (notice.welcome) {
      [this.state, this.welcome, this.refusal] = ["open", notice.welcome, undefined];
      this.#failures = this.#missingSince = 0;
    }
    this.roster = notice.roster ?? this.roster;
    this.refusal = notice.problem ?? this.refusal;
    this.#listener.notice(notice);
  }

  #closed(reason: string, pause: number): void {
    this.#call?.("close");
    const { token, save } = this.#listener.greeting();
    if (reason === "no-room") this.#missingSince ||= Date.now();
    const hopeless = this.#missingSince > 0 && Date.now() - this.#missingSince > giveUpAfter;
    const mends =
      token || save ? passing.includes(reason) && !hopeless : ["", "stalled"].includes(reason) && this.#failures < 4;
    if (!mends) {
      this.#end(this.refusal?.code === reason ? this.refusal : { code: reason || "unreachable" });
      return;
    }
    if (token || save) this.state = "mending";
    this.#failures++;
    this.#heardAt = Date.now();
    clearTimeout(this.#retry);
    this.#retry = window.setTimeout(() => this.#connect(), pause);
    this.#listener.changed();
  }

  #end(refusal: Refusal): void {
    [this.state, this.refusal] = ["ended", refusal];
    this.#listener.changed();
  }
}
