// The panels on a run of 100,000 events and on one ten times as long: opening, and one frame of scrubbing.
import { inBrowser, openScenario, quantile, report } from "./harness.mjs";

const panels = ["why", "server", "diagnosis", "journey", "sequence"];
const frames = 100;

/** Nine servers that take writes and lose their leader, over and over: about 25,000 events each time. */
function scenario(/** @type {number} */ cycles) {
  const lines = ["servers 1-9", "at 0s start all"];
  for (let cycle = 0; cycle < cycles; cycle++) {
    const at = 1 + 3 * cycle;
    const crashed = cycle % 2 ? "4-7" : "6-9";
    lines.push(`at ${at}s write 1 count=200`, `at ${at + 1}s crash ${crashed}`, `at ${at + 2}s start ${crashed}`);
  }
  return lines.join("\n");
}

/** Runs in the page, and gives milliseconds. A frame is a seek, what it renders, and the layout of that. */
async function measure({ name, frames }) {
  const element = document.querySelector("fle-playground");
  const { host } = element;
  const rendered = async () => {
    await element.updateComplete;
    await host.shown.panel?.element.updateComplete;
    element.getBoundingClientRect();
  };
  host.close(host.panel);
  await host.seek(host.end);
  const opening = performance.now();
  if (name) await host.open(name);
  await rendered();
  const opened = performance.now() - opening;
  const times = [];
  for (let frame = 0; frame < frames; frame++) {
    await new Promise(requestAnimationFrame);
    const begun = performance.now();
    host.seekEvent(Math.floor(((frame * 0.618034) % 1) * host.store.length));
    await rendered();
    times.push(performance.now() - begun);
  }
  return { opened, times };
}

await inBrowser(async ({ page, url }) => {
  for (const cycles of [4, 40]) {
    await openScenario(page, url, scenario(cycles));
    const events = await page.evaluate(
      async (until) => {
        const { host } = document.querySelector("fle-playground");
        await host.simulateTo(until);
        return host.store.length;
      },
      (3 * cycles + 1) * 1e6,
    );
    for (const name of ["", ...panels]) {
      const { opened, times } = await page.evaluate(measure, { name, frames });
      const label = `${name || "no"} panel, ${events} events`;
      if (name) report(`${label}: opening`, opened, "ms");
      report(`${label}: a seek, 95th percentile`, quantile(times, 0.95), "ms", "16.7 ms");
    }
  }
});
