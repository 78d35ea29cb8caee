import { type FleEvent, noSeat } from "./event.ts";
import { noteHeadline } from "./headline.ts";
import { candidateOf, emptyMemory, type Server, type World } from "./world.ts";

/** Logs record arrivals without their verdicts, so an inbox needs a bound of its own. */
const longestInbox = 128;

/** Brings the world past one event. It only keeps what events say: no rule of the election is applied here. */
export function fold(world: World, event: FleEvent): void {
  world.cursor = event.seq + 1;
  world.last = event;
  foldEnsemble(world, event);
  const server = world.servers[event.server];
  if (server) {
    foldProcess(server, event);
    foldElection(world, server, event);
    foldNetwork(world, server, event);
  }
  noteHeadline(world, event);
}

function foldEnsemble(world: World, event: FleEvent): void {
  switch (event.kind) {
    case "Service": {
      const before = world.service;
      const outage = before.leader === noSeat && before.since > 0 ? event.at - before.since : undefined;
      if (event.server !== before.leader) world.service = { leader: event.server, since: event.at, outage };
      break;
    }
    case "ClientWrite":
      world.write = event;
      break;
    case "Violation":
      world.violations = [...world.violations.slice(-99), event];
      break;
    case "Diagnosis":
      (world.servers[event.server] ?? world).diagnosis = event.reason === "None" ? undefined : event;
      break;
    case "Latency":
      if (event.server === noSeat) {
        world.latency = event.duration;
        world.jitter = event.have;
        for (const server of world.servers) server.latencies = [];
      } else {
        world.servers[event.server].latencies[event.peer] = event;
      }
      break;
  }
}

function foldProcess(server: Server, event: FleEvent): void {
  switch (event.kind) {
    case "Started":
      Object.assign(server, emptyMemory(), { phase: "Electing" });
      break;
    case "Crashed":
      Object.assign(server, emptyMemory());
      break;
    case "Paused":
    case "Resumed":
      server.paused = event.kind === "Paused";
      break;
    case "Slowed":
      server.slowness = event.duration;
      break;
    case "Disk":
      server.disk = { zxid: event.zxid, currentEpoch: event.epoch, acceptedEpoch: event.have };
      break;
    case "Writes": {
      const writes = server.writes.slice(0, event.need);
      if (event.need > 0) writes[Math.min(event.index, writes.length)] = { first: event.mine.zxid, last: event.zxid };
      server.writes = writes;
      break;
    }
    case "Committed":
      server.committed = event.zxid;
      break;
    case "Timer":
      server.timer = event;
      break;
    case "Phase":
      server.phase = event.phase;
      server.timer = server.stage = undefined;
      break;
    case "Stage":
      server.stage = event;
      break;
  }
}

function foldElection(world: World, server: Server, event: FleEvent): void {
  switch (event.kind) {
    case "Looking":
      server.state = "LOOKING";
      server.phase = "Electing";
      server.leader = noSeat;
      server.recvset = [];
      server.outOfElection = [];
      server.groupSums = [];
      server.timer = server.tally = server.stage = server.verdict = server.adoption = undefined;
      takeVote(server, event);
      break;
    case "Proposed":
      // A log may begin in the middle of an election.
      if (server.phase === "Down") server.phase = "Electing";
      server.adoption = server.verdict?.at === event.at ? server.verdict : undefined;
      takeVote(server, event);
      break;
    case "Verdict": {
      server.verdict = event;
      const place = server.inbox.findIndex(({ peer, frame }) => peer === event.peer && frame === event.frame);
      if (place >= 0 && event.reason !== "CancelsWait") server.inbox.splice(place, 1);
      break;
    }
    case "BoxEmptied":
      server.recvset = [];
      server.tally = undefined;
      server.groupSums = [];
      break;
    case "Ballot":
      (event.reason === "OutOfElection" ? server.outOfElection : server.recvset)[event.peer] = event;
      server.tally = event;
      server.groupSums = [];
      break;
    case "GroupSum":
      server.groupSums = [...server.groupSums, event];
      break;
    case "Settled":
      if (server.phase === "Down") server.phase = "Electing";
      server.state = event.state;
      server.leader = candidateOf(world, event.vote);
      server.timer = undefined;
      takeVote(server, event);
      break;
    case "Established":
      server.state = event.state;
      server.phase = "Serving";
      server.leader = event.peer;
      server.vote = event.vote;
      server.stage = undefined;
      break;
  }
}

function takeVote(server: Server, event: FleEvent): void {
  server.vote = event.vote;
  server.round = event.vote.round;
  server.cause = event;
}

function foldNetwork(world: World, server: Server, event: FleEvent): void {
  const { peer, port } = event;
  switch (event.kind) {
    case "Dialed":
      server.dials[port][peer] = event;
      break;
    case "DialFailed":
      server.dials[port][peer] = undefined;
      break;
    case "Connected":
    case "Disconnected":
      server.connections[port][peer] = event.kind === "Connected" ? event : undefined;
      if (event.kind === "Connected" || event.reason === "HungUp" || event.reason === "LeftRole")
        server.dials[port][peer] = undefined;
      break;
    case "Queued":
      server.sendQueues[peer] = event;
      break;
    case "Sent":
      if (event.message === "Notification") server.sendQueues[peer] = undefined;
      if (peer !== event.server && peer !== noSeat)
        world.flights.set(event.frame, { sent: event, endsAt: undefined, lost: false });
      break;
    case "Arrived":
      world.flights.delete(event.frame);
      if (event.message === "Notification" && server.inbox.push(event) > longestInbox) server.inbox.shift();
      break;
    case "Lost":
      world.flights.delete(event.frame);
      break;
    case "Cuts":
      server.cuts = event;
      break;
  }
}
