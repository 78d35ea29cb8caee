import { engine, failureOf, GoModule } from "../../engine/client.ts";
import type { Failure } from "../../engine/methods.ts";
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
