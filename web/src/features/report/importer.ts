import { sharedModule } from "../../engine/client.ts";

/** The methods of wasm/importer. */
interface ImporterMethods {
  kind(name: string, data: Uint8Array): FileKind;
  /** Takes a name and bytes for each file, and answers with a `Checked` in JSON. */
  check(count: number, ...files: (string | Uint8Array)[]): string;
  generate(scenario: string): GeneratedFile[];
}

export type FileKind = "properties" | "compose" | "myid" | "variables" | "log" | "unknown";

export interface GeneratedFile {
  name: string;
  text: string;
}

export interface NamedBytes {
  name: string;
  data: Uint8Array;
}

/** Either a report, or why the files cannot be read. */
export interface Checked {
  report: Report | null;
  refusal: Finding | null;
}

// These mirror fle/zkconfig/check. Servers are ids, and each scenario is .fle text.

export interface Report {
  ok: boolean;
  ensemble: Ensemble | null;
  findings: Finding[];
}

export interface Ensemble {
  servers: { id: number; name: string; observer: boolean; group: number | null; weight: number }[];
  tickTime: number;
  initLimit: number;
  syncLimit: number;
  scenario: string;
  tolerance: Tolerance | null;
  crash: Failover | null;
  partition: Failover | null;
}

export interface Tolerance {
  survives: number;
  anyVoters: boolean;
  fatalSets: { servers: number[]; scenario: string }[];
  more: boolean;
  fatalGroups: { size: number; among: number[]; scenario: string } | null;
}

export interface Failover {
  outcome: "recovers" | "no-quorum" | "unfinished";
  seconds: number;
  leader: number;
  scenario: string;
}

export interface Finding {
  severity: "error" | "warning" | "note";
  code: string;
  file?: string;
  line?: number;
  values: Record<string, string>;
  scenario?: string;
}

export function importer() {
  return sharedModule<ImporterMethods>("importer");
}

export async function check(files: NamedBytes[]): Promise<Checked> {
  return JSON.parse(await importer().call("check", files.length, ...files.flatMap(({ name, data }) => [name, data])));
}
