import { sharedModule } from "../../engine/client.ts";
import type { EventStore } from "../../events/store.ts";
import { type LineTable, LogLines } from "./lines.ts";

interface LogTextMethods {
  open(text: string): number;
  /** Gives the lines for the run's next events. */
  write(log: number, events: Uint8Array): LineTable;
  close(log: number): null;
}

/** The log that ZooKeeper would write for a run, kept up with its store. */
export class WrittenLog {
  readonly lines = new LogLines();
  readonly #module = sharedModule<LogTextMethods>("logtext");
  readonly #log: Promise<number>;
  #events = 0;
  #bytes = 0;
  #writing = false;
  #closed = false;

  constructor(
    readonly store: EventStore,
    text: string,
  ) {
    this.#log = this.#module.call("open", text);
  }

  /** Writes the events that are new, and calls `grown` after each batch. */
  async catchUp(grown: () => void): Promise<void> {
    if (this.#writing) return;
    this.#writing = true;
    const log = await this.#log;
    while (this.#events < this.store.length && !this.#closed) {
      const events = this.store.bytes.slice(this.#bytes);
      this.#events = this.store.length;
      this.#bytes += events.length;
      this.lines.add(await this.#module.call("write", log, events));
      grown();
    }
    this.#writing = false;
  }

  close(): void {
    this.#closed = true;
    // A module that has stopped holds nothing any more.
    this.#log.then((log) => this.#module.call("close", log)).catch(() => {});
  }
}
