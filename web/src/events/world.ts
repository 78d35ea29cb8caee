import type { Setup } from "../engine/methods.ts";
import { type FleEvent, noSeat, type Phase, type State, type Vote, type Zxid, zeroZxid } from "./event.ts";
import { Pace } from "./pace.ts";

/** For each seat, the event that put an entry there. */
export type BySeat = (FleEvent | undefined)[];

/** All that events have told about one server. What they have not told is undefined or empty. */
export interface Server {
  readonly seat: number;
  /** "Down" while the process is not running. */
  phase: Phase;
  state: State;
  paused: boolean;
  /** The time it takes over each notification. */
  slowness: number;
  round: number;
  /** Its proposal while LOOKING, and otherwise its settled vote. */
  vote?: Vote;
  /** The Looking, Proposed or Settled event that gave it that vote. */
  cause?: FleEvent;
  /** The seat that it follows or observes, its own if it leads, or -1. */
  leader: number;
  disk: { readonly zxid: Zxid; readonly currentEpoch: number; readonly acceptedEpoch: number };
  /** Runs of consecutive writes. */
  writes: readonly { readonly first: Zxid; readonly last: Zxid }[];
  committed?: Zxid;
  /** The Timer event of the one timer that runs: it ends at `at + duration`. */
  timer?: FleEvent;
  /** Ballot events. */
  recvset: BySeat;
  outOfElection: BySeat;
  /** The last Ballot of this election, and the GroupSum events that followed it. */
  tally?: FleEvent;
  groupSums: readonly FleEvent[];
  /** The last Stage event of a leader's present phase. */
  stage?: FleEvent;
  /** The last Verdict. */
  verdict?: FleEvent;
  /** The last verdict that changed its vote. */
  adoption?: FleEvent;
  /** Arrived events that have no verdict yet, oldest first. */
  inbox: FleEvent[];
  /** Queued events. */
  sendQueues: BySeat;
  /** Connected events, by port. */
  connections: { election: BySeat; quorum: BySeat };
  /** Dialed events that have no outcome yet, by port. */
  dials: { election: BySeat; quorum: BySeat };
  /** The last Cuts event: it has the seats that this server cannot send to. */
  cuts?: FleEvent;
  /** Latency events of the links from this server. */
  latencies: BySeat;
  diagnosis?: FleEvent;
}

/** A frame on its way. */
export interface Flight {
  readonly sent: FleEvent;
  /** When it arrives or is lost, if that is known yet. */
  endsAt?: number;
  lost?: boolean;
}

/** The state of everything after some events. Only `fold` changes it. */
export interface World {
  readonly setup: Setup;
  readonly pace: Pace;
  readonly seatById: ReadonlyMap<number, number>;
  /** How many events have been folded. */
  cursor: number;
  last?: FleEvent;
  servers: Server[];
  /** By frame, oldest first. */
  flights: Map<number, Flight>;
  /** Of links that have none of their own. */
  latency: number;
  jitter: number;
  /** Whom clients can write through, or -1; since when; and how long the outage before that was. */
  service: { readonly leader: number; readonly since: number; readonly outage?: number };
  /** The last ClientWrite. */
  write?: FleEvent;
  /** The ensemble's Diagnosis. */
  diagnosis?: FleEvent;
  violations: readonly FleEvent[];
  /** The Action of the note that now replaces the caption. */
  note?: FleEvent;
  /** The event that the caption last took up. */
  headline?: FleEvent;
}

/** What a server keeps only while it runs. */
export function emptyMemory() {
  return {
    phase: "Down",
    state: "LOOKING",
    paused: false,
    round: 0,
    vote: undefined,
    cause: undefined,
    leader: noSeat,
    committed: undefined,
    timer: undefined,
    recvset: [],
    outOfElection: [],
    tally: undefined,
    groupSums: [],
    stage: undefined,
    verdict: undefined,
    adoption: undefined,
    inbox: [],
    sendQueues: [],
    connections: { election: [], quorum: [] },
    dials: { election: [], quorum: [] },
    diagnosis: undefined,
  } satisfies Partial<Server>;
}

export function createWorld(setup: Setup): World {
  return {
    setup,
    pace: new Pace(),
    seatById: new Map(setup.members.map(({ id }, seat) => [id, seat])),
    cursor: 0,
    servers: setup.members.map((_, seat) => ({
      ...emptyMemory(),
      seat,
      slowness: 0,
      disk: { zxid: zeroZxid, currentEpoch: 0, acceptedEpoch: 0 },
      writes: [],
      cuts: undefined,
      latencies: [],
    })),
    flights: new Map(),
    latency: setup.latency,
    jitter: setup.jitter,
    service: { leader: noSeat, since: 0 },
    violations: [],
  };
}

export function cloneWorld(world: World): World {
  const ports = ({ election, quorum }: Server["dials"]) => ({ election: election.slice(), quorum: quorum.slice() });
  return {
    ...world,
    flights: new Map(world.flights),
    servers: world.servers.map((server) => ({
      ...server,
      recvset: server.recvset.slice(),
      outOfElection: server.outOfElection.slice(),
      inbox: server.inbox.slice(),
      sendQueues: server.sendQueues.slice(),
      connections: ports(server.connections),
      dials: ports(server.dials),
      latencies: server.latencies.slice(),
    })),
  };
}

/** A world for a new store to begin with. It lets go of the events that would lead a reader into the old one. */
export function carryOver(world: World): World {
  const fresh = {
    ...cloneWorld(world),
    pace: new Pace(),
    cursor: 0,
    flights: new Map(),
    last: undefined,
    headline: undefined,
  };
  for (const server of fresh.servers)
    Object.assign(server, { cause: undefined, verdict: undefined, adoption: undefined, inbox: [] });
  return fresh;
}

/** The seat of a vote's candidate, or -1. */
export function candidateOf(world: World, vote: Vote | undefined): number {
  return (vote && world.seatById.get(vote.leader)) ?? noSeat;
}

export function isCut(world: World, from: number, to: number): boolean {
  return world.servers[from].cuts?.hasSeat(to) ?? false;
}

/** The usual time of a flight on a link. */
export function flightTime(world: World, from: number, to: number): number {
  const own = world.servers[from]?.latencies[to];
  return Math.max(1, own ? own.duration + own.have / 2 : world.latency + world.jitter / 2);
}

/** A server at a glance. "elected" and "joining" are a leader and a learner that do not serve yet. */
export type Status = "down" | "paused" | "looking" | "elected" | "joining" | "leading" | "following" | "observing";

const serving = { LOOKING: "looking", LEADING: "leading", FOLLOWING: "following", OBSERVING: "observing" } as const;

export function statusOf(server: Server): Status {
  if (server.phase === "Down") return "down";
  if (server.paused) return "paused";
  if (server.state === "LOOKING" || server.phase === "Serving") return serving[server.state];
  return server.state === "LEADING" ? "elected" : "joining";
}
