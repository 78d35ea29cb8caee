import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { expect, type FlePlayground, openScenario, playground, test } from "./fixtures/index.ts";

const folder = new URL("../../fle/sim/testdata/", import.meta.url);

test("a scenario and seed give the same events in WebAssembly as natively", async ({ page }, info) => {
  test.slow();
  const record = info.outputPath("record");
  execFileSync("go", ["build", "-o", record, "./tests/testdata/record"], { cwd: new URL("..", import.meta.url) });
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".fle"));
  expect(names.length).toBeGreaterThan(12);
  await openScenario(page, "servers 1");
  for (const [seed, name] of names.entries()) {
    const text = `${readFileSync(new URL(name, folder), "utf8")}\nseed ${seed}\n`;
    const inBrowser = await playground(page).evaluate(async ({ host }: FlePlayground, scenario) => {
      await host.load(scenario, { play: false });
      const end = host.setup.actions.at(-1)?.at ?? 0;
      await host.simulateTo(end);
      let size = 0;
      for (let seq = 0; seq < host.store.countAt(end); seq++) size += host.store.get(seq).size;
      const digest = await crypto.subtle.digest("SHA-256", host.store.bytes.slice(0, size));
      return [...new Uint8Array(digest)];
    }, text);
    const native = createHash("sha256")
      .update(execFileSync(record, { input: text }))
      .digest();
    expect(inBrowser, name).toEqual([...native]);
  }
});
