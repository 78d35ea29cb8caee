import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cache, foldersWith, root } from "./files.mjs";

function go(/** @type {string[]} */ args, /** @type {Record<string, string>} */ env = {}, cwd = root) {
  return execFileSync("go", args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
}

export function eventNames() {
  return go(["run", "./fle/stream/typescript"], { GOOS: "", GOARCH: "" });
}

/** The script that Go's WebAssembly needs, which must come from the toolchain that builds it. */
export function runtimeScript() {
  return join(go(["env", "GOROOT"]).trim(), "lib/wasm/wasm_exec.js");
}

export function buildWasm(/** @type {string} */ name, /** @type {string} */ source) {
  const output = join(cache, `${name}.wasm`);
  // Every reader waits for the engine, and without inlining it is a tenth smaller. It has speed to spare.
  const flags = ["-trimpath", "-buildvcs=false", "-ldflags=-s -w", ...(name === "engine" ? ["-gcflags=all=-l"] : [])];
  go(["build", ...flags, "-o", output, source], { GOOS: "js", GOARCH: "wasm" });
  return readFileSync(output);
}

/** Builds wasm/ as "engine", and each wasm/NAME that has a main.go as NAME. */
export function buildModules() {
  const sources = [
    ...(existsSync(join(root, "wasm/main.go")) ? [["engine", "./wasm"]] : []),
    ...foldersWith("../wasm", "main.go").map((name) => [name, `./wasm/${name}`]),
  ];
  return sources.map(([name, source]) => ({ name, bytes: buildWasm(name, source) }));
}
