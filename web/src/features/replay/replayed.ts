import type { Host } from "../../host.ts";
import { type LineTable, LogLines } from "../log/lines.ts";

/** One sentence, as replay.Line has it. */
export interface Line {
  atMs: number;
  code: string;
  values?: Record<string, string>;
  inferred?: boolean;
  file?: string;
  line?: number;
  details?: Line[];
}

/** The part of replay.Story that the page shows. */
export interface Story {
  leaders: { id: number; epoch: number }[];
  origin: string;
  story: Line[];
  notes: Line[];
  /** What "What if?" has to assume at any moment. */
  assumed: Line[];
}

/** The methods of wasm/logs. `story` and `assumed` are JSON. */
export interface LogMethods {
  read(name: string, file: File): null;
  replay(ensemble: string): { text: string; events: Uint8Array; story: string; lines: LineTable };
  whatIf(text: string, events: Uint8Array, at: number): { text: string; assumed: string };
}

/** Logs that were read. It is `host.extras.replay` while they are shown, and is plain data so that a reload can keep it. */
export interface Replay {
  story: Story;
  /** Names, indexed as in events. */
  files: string[];
  /** The election lines, unless they are too many to keep across a reload. */
  table?: LineTable;
}

export function replayOf(host: Host): Replay | undefined {
  return host.extras.replay as Replay | undefined;
}

const largestKeptTable = 4 << 20;
const tables = new WeakMap<Replay, LineTable | LogLines>();

export function keepLines(replay: Replay, table: LineTable): void {
  tables.set(replay, table);
  if (table.text.length < largestKeptTable) replay.table = table;
}

/** The election lines, unpacked when they are first asked for. */
export function linesOf(replay: Replay): LogLines | undefined {
  const table = tables.get(replay) ?? replay.table;
  if (!table || table instanceof LogLines) return table;
  const lines = new LogLines();
  lines.add(table);
  tables.set(replay, lines);
  return lines;
}

function stamp(story: Story, time: number): string {
  return new Date(Date.parse(story.origin) + time / 1000).toISOString();
}

/** A time of the replay as the logs have it: "18:34:43.980". */
export function clockTime(story: Story, time: number): string {
  return stamp(story, time).slice(11, 23);
}

export function clockDate(story: Story, time: number): string {
  return stamp(story, time).slice(0, 10);
}
