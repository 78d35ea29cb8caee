// Runs programs as a user would, in folders outside the checkout.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { test as base } from "../fixtures/index.ts";

export const checkout = fileURLToPath(new URL("../../..", import.meta.url));

export interface Place {
  cwd: string;
  /** Added to the environment. */
  env?: Record<string, string>;
}

function options(place: string | Place) {
  const { cwd, env } = typeof place === "string" ? { cwd: place, env: {} } : place;
  // Without MAKEFLAGS, a make that a test starts knows nothing of the one that started the test.
  return { cwd, env: { ...process.env, MAKEFLAGS: "", NO_COLOR: "1", FORCE_COLOR: undefined, ...env } };
}

/** Gives what the program prints. It fails, with all of the program's output, unless that exits with 0. */
export async function run(place: string | Place, program: string, ...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { ...options(place), maxBuffer: 64 << 20 })).stdout.trim();
  } catch (cause) {
    const { message, stdout = "" } = cause as Error & { stdout?: string };
    throw new Error(`${message}\n${stdout}`);
  }
}

export async function writeFiles(folder: string, files: Record<string, string | Uint8Array>): Promise<void> {
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
}

interface Fixtures {
  /** An empty folder outside the checkout. */
  folder: string;
  /** Starts a server for the rest of the test, and gives the first address that it prints. */
  start: (place: string | Place, program: string, ...args: string[]) => Promise<string>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  folder: async ({}, use) => {
    const folder = await mkdtemp(join(tmpdir(), "fleplay-test-"));
    await use(folder);
    await rm(folder, { recursive: true });
  },
  // It names the folder so that its servers have stopped before that is removed.
  start: async ({ folder: _ }, use) => {
    const stops: (() => Promise<unknown>)[] = [];
    await use((place, program, ...args) => {
      const child = spawn(program, args, options(place));
      const closed = once(child, "close");
      stops.push(() => {
        child.kill();
        return closed;
      });
      let printed = "";
      let complaints = "";
      child.stderr.on("data", (text) => {
        complaints += text;
      });
      return new Promise((resolve, reject) => {
        child.stdout.on("data", (text) => {
          printed += text;
          const address = printed.match(/http:\/\/\S+(?=\s)/);
          if (address) resolve(address[0]);
        });
        closed.then(() => reject(new Error(`${program} ended:\n${printed}${complaints}`)), reject);
      });
    });
    for (const stop of stops) await stop();
  },
});
