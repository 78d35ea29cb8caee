import { failureOf } from "../../engine/client.ts";
import type { Host } from "../../host.ts";
import { loadFeature } from "../registry.ts";
import { check, type FileKind, importer, type NamedBytes } from "../report/importer.ts";
import type { ReportData } from "../report/index.ts";

/** No configuration is larger. */
const largestConfiguration = 1 << 20;

interface Sorted extends NamedBytes {
  file: File;
  kind: FileKind;
}

interface Replay {
  openLogs(host: Host, files: File[], ensemble?: string): Promise<void>;
}

/** Opens configurations and logs, all within the browser. `earlier` are configuration files that they go with. */
export async function openFiles(host: Host, files: File[], earlier: NamedBytes[] = []): Promise<void> {
  host.notify(host.t("open.reading"));
  try {
    const sorted: Sorted[] = [];
    for (const file of files) sorted.push(await sort(file, [...earlier, ...sorted]));
    const having = (...kinds: FileKind[]) => sorted.filter(({ kind }) => kinds.includes(kind));
    const hasLogs = having("log").length > 0;
    const hasConfiguration = earlier.length > 0 || having("properties", "compose").length > 0;
    if (!hasLogs && !hasConfiguration) {
      return host.notify(host.t("open.unknown", { name: sorted.map(({ name }) => name).join(", ") }));
    }
    // A file that is neither may be an env_file, or a mistake to report. In a dropped folder it is just in the way.
    const strays = hasLogs ? [] : having("unknown").filter(({ file }) => !file.name.includes("/"));
    const configuration = [...having("properties", "compose", "myid", "variables"), ...strays];
    const ensemble = hasConfiguration ? await openConfiguration(host, [...earlier, ...configuration]) : undefined;
    host.notify("");
    if (hasLogs) {
      const replay = (await loadFeature("replay", host)) as unknown as Replay;
      const logs = having("log", "unknown").map(({ file }) => file);
      await replay.openLogs(host, logs, ensemble);
    }
  } catch (cause) {
    host.notify(await host.explain(failureOf(cause)));
  }
}

async function sort(file: File, others: NamedBytes[]): Promise<Sorted> {
  const name = unusedName(file.name, others);
  // What is plainly a log need not wait for the importer to download.
  if (file.size > largestConfiguration || /\.(gz|log|out)$/i.test(name))
    return { file, name, kind: "log", data: new Uint8Array() };
  const data = new Uint8Array(await file.arrayBuffer());
  return { file, name, data, kind: await importer().call("kind", name, data) };
}

/** Every server's file is called zoo.cfg, and a browser does not say from which folder it came. */
function unusedName(name: string, others: NamedBytes[]): string {
  const taken = new Set(others.map((other) => other.name));
  let unused = name;
  for (let copy = 2; taken.has(unused); copy++) unused = `(${copy})/${name}`;
  return unused;
}

/** Shows the report, and returns the scenario if the files describe an ensemble. */
async function openConfiguration(host: Host, files: NamedBytes[]): Promise<string | undefined> {
  const checked = await check(files);
  const scenario = checked.report?.ensemble?.scenario;
  if (scenario) {
    await host.load(scenario, { play: true });
    host.close("lessons");
  }
  await host.open("report", { ...checked, files } satisfies ReportData);
  return scenario;
}
