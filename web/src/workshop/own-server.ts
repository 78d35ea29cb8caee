import type { Setup } from "../engine/methods.ts";
import { decodeEvents, type FleEvent } from "../events/event.ts";
import { fold } from "../events/fold.ts";
import { createWorld, type Server, type World } from "../events/world.ts";
import type { Seat } from "./protocol.ts";

const keptMessages = 60;

/** The server that this tab runs, as its own events tell it. */
export class OwnServer {
  readonly world: World;
  /** Newest first, without pings. A broadcast is one entry. */
  messages: { event: FleEvent; peers: number[] }[] = [];
  write?: FleEvent;

  constructor(
    readonly seat: number,
    seats: Seat[],
  ) {
    const members = seats.map(({ id, observer = false }) => ({ id, observer, name: "", group: 0, weight: 1 }));
    // Folding needs no more of a setup than this, and so a phone need not load the engine that describes one.
    this.world = createWorld({ members, actions: [], latency: 0, jitter: 0 } as unknown as Setup);
  }

  get server(): Server {
    return this.world.servers[this.seat];
  }

  take(batch: Uint8Array): void {
    for (const event of decodeEvents(batch)) {
      fold(this.world, event);
      if (event.kind === "ClientWrite") this.write = event;
      if ((event.kind === "Sent" || event.kind === "Arrived") && !["Ping", "Hello"].includes(event.message))
        this.#list(event);
    }
    // What it sends arrives elsewhere, unseen.
    this.world.flights.clear();
  }

  #list(event: FleEvent): void {
    if (event.peer === this.seat) return;
    const last = this.messages[0];
    const same = (other: FleEvent) =>
      other.kind === "Sent" &&
      other.message === event.message &&
      other.state === event.state &&
      other.vote.leader === event.vote.leader;
    if (event.kind === "Sent" && last && same(last.event) && !last.peers.includes(event.peer))
      last.peers.push(event.peer);
    else this.messages = [{ event, peers: [event.peer] }, ...this.messages.slice(0, keptMessages)];
  }
}
