import type { Change } from "../host.ts";
import type { FleEventMap, ServerState } from "./api.d.ts";
import type { PlaygroundHost } from "./playground-host.ts";

/** Turns a host's changes into the element's public events. */
export class Announcer {
  #states: ServerState[] = [];
  #cursor = 0;
  #playing = false;

  constructor(private readonly host: PlaygroundHost) {
    host.subscribe((change) => this.#changed(change));
  }

  get states(): ServerState[] {
    return this.host.world.servers.map(({ phase, state }) => (phase === "Down" ? "DOWN" : state));
  }

  send<Type extends keyof FleEventMap>(type: Type, detail: FleEventMap[Type]["detail"]): void {
    // A listener may drive the playground, so it runs once the present change is complete.
    queueMicrotask(() =>
      this.host.element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true })),
    );
  }

  #changed(change: Change): void {
    const { host } = this;
    const time = host.time / 1e6;
    if (change === "playback" && host.playing !== this.#playing) {
      this.#playing = host.playing;
      this.send(host.playing ? "fle-play" : "fle-pause", { time });
      if (host.ended) this.send("fle-ended", { time });
    }
    if (change !== "cursor" && change !== "run") return;
    const { states } = this;
    const forward = change === "cursor" && host.world.cursor > this.#cursor;
    states.forEach((state, seat) => {
      const previous = this.#states[seat] ?? "DOWN";
      if (state !== previous) this.send("fle-state-changed", { server: host.id(seat), state, previous, time });
    });
    // Every election that the playhead passes counts, even one that the same server wins again.
    for (let seq = this.#cursor; forward && seq < host.world.cursor; seq++) {
      const event = host.store.kindOf(seq) === "Settled" ? host.store.get(seq) : undefined;
      if (event?.state === "LEADING")
        this.send("fle-leader-elected", { leader: host.id(event.server), time: event.at / 1e6 });
    }
    this.#states = states;
    this.#cursor = host.world.cursor;
  }
}
