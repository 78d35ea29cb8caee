import { engine, failureOf, GoModule } from "../../engine/client.ts";
import type { Failure } from "../../engine/methods.ts";
import { FleEvent } from "../../events/event.ts";
import { EventStore } from "../../events/store.ts";
import type { Recording } from "../../host.ts";
import { keepLines, type LogMethods, type Replay } from "./replayed.ts";

export interface Replayed {
  replay: Replay;
  recording: Recording;
}

/** Servers often give their logs one name. */
function distinctNames(files: File[]): string[] {
  const counts = new Map<string, number>();
  return files.map((file) => {
    const name = file.webkitRelativePath || file.name;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count > 1 ? `${name} (${count})` : name;
  });
}

const bytesPerSlice = 200_000;

/** Puts a recording's events in a store a slice at a time, so that the page keeps drawing. */
export async function storeOf({ setup, events }: Recording): Promise<EventStore> {
  const store = new EventStore(setup);
  for (let start = 0, end = 0; start < events.length; start = end) {
    while (end < Math.min(start + bytesPerSlice, events.length)) end += new FleEvent(events, end, 0).size;
    store.append(events.subarray(start, end));
    // Unlike a timer, a message is not held back while the tab is hidden.
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
  }
  return store;
}

/** Reads files in a worker, which takes them from the disk a slice at a time. */
export class Reading {
  readonly module = new GoModule<LogMethods>("logs");
  readonly size: number;
  /** How many bytes have been read. */
  progress = 0;
  failure?: Failure;
  onChange?: () => void;

  constructor(readonly files: File[]) {
    this.size = files.reduce((size, file) => size + file.size, 0);
  }

  /** Gives the replay, or sets `failure`. */
  async run(ensemble: string): Promise<Replayed | undefined> {
    try {
      return await this.#read(ensemble);
    } catch (cause) {
      this.failure = failureOf(cause);
      return undefined;
    } finally {
      this.module.terminate();
      this.onChange?.();
    }
  }

  async #read(ensemble: string): Promise<Replayed> {
    const { module } = this;
    const files = distinctNames(this.files);
    for (const [index, file] of this.files.entries()) {
      const before = this.progress;
      module.onEmit = (bytes) => {
        this.progress = before + Number(bytes);
        this.onChange?.();
      };
      await module.call("read", files[index], file);
    }
    const { text, events, story, lines } = await module.call("replay", ensemble);
    const replay: Replay = { story: JSON.parse(story), files };
    keepLines(replay, lines);
    return { replay, recording: { text, setup: await engine().call("describe", text), events } };
  }
}
