// Drops 100 MB of logs on the page, and scrolls the log panel of a run with over 100,000 events.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { inBrowser, openScenario, quantile, report } from "./harness.mjs";

const size = 100e6;
const sample = String(
  gunzipSync(readFileSync(new URL("../../fle/replay/testdata/leader-crash/zoo1.log.gz", import.meta.url))),
);
const chatter =
  "2027-01-04 18:35:00,000 [myid:1] - INFO  [NIOWorkerThread-2:NIOServerCnxn@1056] - Closed socket connection for client /10.2.3.4:50122\n";

/** A server's elections over and over, an hour apart, with this many unrelated lines between them. */
function log(/** @type {number} */ unrelated) {
  const piece = sample + chatter.repeat(unrelated);
  const hour = (/** @type {number} */ count) =>
    new Date(1.8e12 + count * 3.6e6).toISOString().slice(0, 13).replace("T", " ");
  return Array.from({ length: Math.ceil(size / piece.length) }, (_, count) =>
    piece.replaceAll("2027-01-04 18", hour(count)),
  ).join("");
}

/** Runs in the page: notes the time between frames from now on. */
function watchFrames() {
  const gaps = [];
  let last = performance.now();
  Object.assign(window, { gaps });
  (function frame() {
    gaps.push(performance.now() - last);
    last = performance.now();
    requestAnimationFrame(frame);
  })();
}

const folder = mkdtempSync(join(tmpdir(), "fleplay-logs-"));
try {
  for (const [name, unrelated] of [
    ["a busy server's log", 20_000],
    ["nothing but restarts and elections", 0],
  ]) {
    const path = join(folder, "zookeeper.log");
    writeFileSync(path, log(unrelated));
    await inBrowser(async ({ page, url }) => {
      await openScenario(page, url, "servers 1-3");
      await page.evaluate(watchFrames);
      const start = performance.now();
      await page.locator("input[type=file]").first().setInputFiles(path);
      await page.getByText("Leaders:").waitFor({ timeout: 120_000 });
      report(`100 MB, ${name}: until the story`, (performance.now() - start) / 1000, "s");
      await page.waitForTimeout(500);
      report("  longest time between frames", Math.max(...(await page.evaluate(() => window.gaps))), "ms", "no freeze");
    });
  }
} finally {
  rmSync(folder, { recursive: true });
}

await inBrowser(async ({ page, url }) => {
  await openScenario(page, url, "servers 1-80; at 0s start 1-80");
  const { events, opening, steps } = await page.evaluate(async () => {
    const { host } = document.querySelector("fle-playground");
    await host.simulateTo(1e6);
    const frame = () => new Promise(requestAnimationFrame);
    const start = performance.now();
    await host.open("log");
    const find = (selector) => host.element.shadowRoot.querySelector("fle-log")?.shadowRoot?.querySelector(selector);
    while (!find(".line")) await frame();
    const opening = performance.now() - start;
    const steps = [];
    for (let step = 0; step < 120; step++) {
      const before = performance.now();
      find(".list").scrollTop = (find(".list").scrollHeight * step) / 120;
      await frame();
      steps.push(performance.now() - before);
    }
    return { events: host.store.length, opening, steps };
  });
  report(`log panel, ${events} events: until the first line`, opening, "ms");
  report("  a frame while scrolling, 95th percentile", quantile(steps, 0.95), "ms", "about 17 ms");
});
