import type { GoModule } from "../../engine/client.ts";
import type { Host, Recording } from "../../host.ts";
import type { LineTable, LogLines } from "../log/lines.ts";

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
}

/** The methods of wasm/logs. `story` and `assumed` are JSON. */
export interface LogMethods {
  read(name: string, file: File): null;
  replay(ensemble: string): { text: string; events: Uint8Array; story: string; lines: LineTable };
  whatIf(at: number): { text: string; assumed: string };
}

/** Logs that were read. It is `host.extras.replay` while they are shown. */
export interface Replay {
  module: GoModule<LogMethods>;
  recording: Recording;
  story: Story;
  /** Names, indexed as in events. */
  files: string[];
  lines: LogLines;
}

export function replayOf(host: Host): Replay | undefined {
  return host.extras.replay as Replay | undefined;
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
