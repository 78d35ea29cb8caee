import {
  type Column,
  ColumnNames,
  type Field,
  FieldNames,
  type Kind,
  KindNames,
  type MessageType,
  MessageTypeNames,
  type Phase,
  PhaseNames,
  type Reason,
  ReasonNames,
  type State,
  StateNames,
} from "../generated/names.ts";

export type { Field, Kind, MessageType, Phase, Reason, State };

export const noSeat = -1;

export interface Zxid {
  readonly epoch: number;
  readonly counter: number;
}

export interface Vote {
  /** An id, not a seat. An observer's own proposal has a negative one. */
  readonly leader: number;
  readonly zxid: Zxid;
  readonly round: number;
  readonly peerEpoch: number;
}

export type Port = "election" | "quorum";

export const zeroZxid: Zxid = { epoch: 0, counter: 0 };
const zeroVote: Vote = { leader: 0, zxid: zeroZxid, round: 0, peerEpoch: 0 };

const column = Object.fromEntries(ColumnNames.map((name, place) => [name, place])) as Record<Column, number>;
const row = new Float64Array(ColumnNames.length);

/** Reads the columns of the event at `start` into `row`, and returns where the next begins. */
function readRow(bytes: Uint8Array, start: number): number {
  row.fill(0);
  let next = start;
  while (bytes[next++] & 0x80);
  for (let mask = start, maskEnd = next; mask < maskEnd; mask++) {
    for (let bits = bytes[mask] & 0x7f; bits; bits &= bits - 1) {
      // A signed varint has its sign in the lowest bit. The rest may not fit 32 bits, so it is not shifted.
      let byte = bytes[next++];
      const negative = byte & 1;
      let size = (byte & 0x7f) >> 1;
      for (let scale = 64; byte & 0x80; scale *= 128) {
        byte = bytes[next++];
        size += (byte & 0x7f) * scale;
      }
      row[(mask - start) * 7 + 31 - Math.clz32(bits & -bits)] = negative ? -size - 1 : size;
    }
  }
  return next;
}

function zxidAt(first: number): Zxid {
  return row[first] || row[first + 1] ? { epoch: row[first], counter: row[first + 1] } : zeroZxid;
}

function voteAt(first: number): Vote {
  const zxid = zxidAt(first + 1);
  if (zxid === zeroZxid && !row[first] && !row[first + 3] && !row[first + 4]) return zeroVote;
  return { leader: row[first], zxid, round: row[first + 3], peerEpoch: row[first + 4] };
}

/** One event, with the fields of fle.Event; fle/event.go says which of them each kind fills. */
export class FleEvent {
  /** Its place in the store, from 0. */
  readonly seq: number;
  /** How many bytes it takes. */
  readonly size: number;
  readonly kind: Kind;
  readonly at: number;
  readonly server: number;
  readonly peer: number;
  readonly reason: Reason;
  readonly field: Field;
  readonly state: State;
  readonly phase: Phase;
  readonly port: Port;
  readonly message: MessageType;
  readonly inferred: boolean;
  readonly index: number;
  readonly frame: number;
  readonly vote: Vote;
  readonly mine: Vote;
  readonly zxid: Zxid;
  readonly epoch: number;
  readonly have: number;
  readonly need: number;
  readonly duration: number;
  readonly file: number;
  readonly line: number;
  readonly #seatWords: number[] | undefined;

  constructor(bytes: Uint8Array, start: number, seq: number) {
    this.seq = seq;
    this.size = readRow(bytes, start) - start;
    // `| 0` lets the JavaScript engine keep a small number in the object itself.
    this.kind = KindNames[row[column.kind]];
    this.at = row[column.at];
    this.server = row[column.server] | 0;
    this.peer = row[column.peer] | 0;
    this.reason = ReasonNames[row[column.reason]];
    this.field = FieldNames[row[column.field]];
    this.state = StateNames[row[column.state]];
    this.phase = PhaseNames[row[column.phase]];
    this.port = row[column.port] ? "quorum" : "election";
    this.message = MessageTypeNames[row[column.message]];
    this.inferred = row[column.inferred] !== 0;
    this.index = row[column.index] | 0;
    this.frame = row[column.frame];
    this.vote = voteAt(column["vote.leader"]);
    this.mine = voteAt(column["mine.leader"]);
    this.zxid = zxidAt(column["zxid.epoch"]);
    this.epoch = row[column.epoch];
    this.have = row[column.have];
    this.need = row[column.need];
    this.duration = row[column.duration];
    this.file = row[column.file] | 0;
    this.line = row[column.line] | 0;
    const first = column["seats.0"];
    if (row[first] || row[first + 1] || row[first + 2] || row[first + 3]) {
      this.#seatWords = [row[first] | 0, row[first + 1] | 0, row[first + 2] | 0, row[first + 3] | 0];
    }
  }

  hasSeat(seat: number): boolean {
    return (((this.#seatWords?.[seat >> 5] ?? 0) >>> (seat & 31)) & 1) === 1;
  }

  get seats(): number[] {
    const seats: number[] = [];
    this.#seatWords?.forEach((word, place) => {
      for (let bits = word; bits; bits &= bits - 1) seats.push(place * 32 + 31 - Math.clz32(bits & -bits));
    });
    return seats;
  }
}

/** Reads a batch that is not kept in a store. */
export function decodeEvents(batch: Uint8Array): FleEvent[] {
  const events: FleEvent[] = [];
  for (let start = 0; start < batch.length; start += events[events.length - 1].size) {
    events.push(new FleEvent(batch, start, events.length));
  }
  return events;
}
