// Runs the Go benchmarks named BenchmarkRatio… in the given packages, and prints one figure to a line.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { report } from "../bench/harness.mjs";

// One package at a time, so that they do not compete for the processor.
const args = ["test", "-p=1", "-run=^$", "-bench=^BenchmarkRatio", "-timeout=30m", ...process.argv.slice(2)];
const go = spawn("go", args, { stdio: ["ignore", "pipe", "inherit"] });
const closed = once(go, "close");

for await (const line of createInterface({ input: go.stdout })) {
  const [, name, figures] = line.match(/^BenchmarkRatio(\S*?)(?:-\d+)?\s+\d+\s+(.*)/) ?? [];
  if (figures) {
    const pairs = [...figures.matchAll(/(\S+) (\S+)/g)];
    // Go's own time per round covers the baseline too, so it means something only when it stands alone.
    const reported = pairs.length > 1 ? pairs.filter(([, , unit]) => unit !== "ns/op") : pairs;
    for (const [, value, unit] of reported) report(name, Number(value), unit);
  } else if (line.startsWith("pkg: ")) {
    console.log(`== ${line.split("/").slice(3).join("/")}`);
  } else if (!/^(goos:|goarch:|cpu:|PASS$|ok\s|\?\s)/.test(line)) {
    console.log(line);
  }
}
[process.exitCode] = await closed;
