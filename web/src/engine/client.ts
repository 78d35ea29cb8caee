import { moduleUrls, workerUrl } from "../generated/assets.ts";
import type { EngineMethods, Failure } from "./methods.ts";

export interface Call {
  id: number;
  method: string;
  args: unknown[];
}

/** Without an id, it is something that the module emitted, or its death. */
export interface Reply {
  id?: number;
  value?: unknown;
  error?: Failure;
}

type Arguments<F> = F extends (...args: infer A) => unknown ? A : never;
type Result<F> = F extends (...args: never[]) => infer R ? R : never;

/** What a failed call rejects with. */
export class ModuleError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export function failureOf(cause: unknown): Failure {
  if (cause instanceof ModuleError) return cause.failure;
  return { message: cause instanceof Error ? cause.message : String(cause) };
}

let crossOriginStub: string | undefined;

function spawnWorker(): Worker {
  if (workerUrl.origin === location.origin) return new Worker(workerUrl);
  // A worker must come from the page's own origin, but may then load scripts from any.
  const source = `importScripts(${JSON.stringify(workerUrl)})`;
  crossOriginStub ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return new Worker(crossOriginStub);
}

/** One instance of a Go module, in a worker of its own. `Methods` describes what it serves through wasm/bridge. */
export class GoModule<Methods> {
  /** Why it has stopped, if it has. Every call then fails with this. */
  ended?: Failure;
  /** Gets each value that the module passes to the global function `emit`. */
  onEmit?: (value: unknown) => void;
  /** Called if it stops by itself. */
  onFailure?: (failure: Failure) => void;
  /** The same, for each of those who share it. */
  readonly failureListeners = new Set<(failure: Failure) => void>();

  readonly #worker = spawnWorker();
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #calls = 0;

  /** `name` is "engine", or a folder in wasm/. */
  constructor(name: string) {
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#receive({ error: { message: event.message || `${workerUrl} did not load`, fatal: true } });
    };
    this.#worker.postMessage(String(moduleUrls[name]));
  }

  call<Name extends keyof Methods & string>(
    method: Name,
    ...args: Arguments<Methods[Name]>
  ): Promise<Result<Methods[Name]>> {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(new ModuleError(this.ended));
      const id = ++this.#calls;
      this.#worker.postMessage({ id, method, args } satisfies Call);
      this.#waiting.set(id, ({ value, error }) =>
        error ? reject(new ModuleError(error)) : resolve(value as Result<Methods[Name]>),
      );
    });
  }

  /** Stops it at once, even in the middle of a call. Calls that wait fail with the code "terminated". */
  terminate(error: Failure = { message: "terminated", code: "terminated" }): void {
    this.ended ??= error;
    this.#worker.terminate();
    for (const settle of this.#waiting.values()) settle({ error });
    this.#waiting.clear();
  }

  #receive(reply: Reply): void {
    if (reply.error?.fatal) {
      this.terminate(reply.error);
      for (const listener of [this.onFailure, ...this.failureListeners]) listener?.(reply.error);
    } else if (reply.id === undefined) {
      this.onEmit?.(reply.value);
    } else {
      this.#waiting.get(reply.id)?.(reply);
      this.#waiting.delete(reply.id);
    }
  }
}

const shared = new Map<string, GoModule<unknown>>();

/** The page's one instance of a module, started on first use, and again after it has stopped. */
export function sharedModule<Methods>(name: string): GoModule<Methods> {
  if (!shared.has(name) || shared.get(name)?.ended) shared.set(name, new GoModule(name));
  return shared.get(name) as GoModule<Methods>;
}

export function engine(): GoModule<EngineMethods> {
  return sharedModule("engine");
}
