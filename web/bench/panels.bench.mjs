// The panels on a run of over 100,000 events and on one ten times as long. Figures are the main thread's CPU time.
import { inBrowser, openScenario, report } from "./harness.mjs";

const panels = ["why", "server", "diagnosis", "journey", "sequence"];
const frames = 30;

/** Nine servers that take writes and lose their leader, over and over: about 21,000 events each time. */
function scenario(/** @type {number} */ cycles) {
  const lines = ["servers 1-9", "at 0s start all"];
  for (let cycle = 0; cycle < cycles; cycle++) {
    const at = 1 + 3 * cycle;
    const crashed = cycle % 2 ? "4-7" : "6-9";
    lines.push(`at ${at}s write 1 count=200`, `at ${at + 1}s crash ${crashed}`, `at ${at + 2}s start ${crashed}`);
  }
  return lines.join("\n");
}

/** Runs in the page. It jumps all over the run, or with `from` goes on as playback does at 60 frames a second. */
async function showFrames({ frames, from }) {
  const { host } = document.querySelector("fle-playground");
  const { pace, length } = host.store;
  for (let frame = 0; frame < frames; frame++) {
    if (from) await host.seek(pace.timeAt(pace.shownAt(from) + frame / 60));
    else host.seekEvent(Math.floor(((frame * 0.618034) % 1) * length));
    await new Promise(requestAnimationFrame);
  }
}

await inBrowser(async ({ page, url }) => {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const used = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  const cpuOf = async (work, argument) => {
    const before = await used();
    await page.evaluate(work, argument);
    return (await used()) - before;
  };
  for (const cycles of [5, 50]) {
    await openScenario(page, url, scenario(cycles));
    const events = await page.evaluate(
      async (until) => {
        const { host } = document.querySelector("fle-playground");
        host.close(host.panel);
        await host.seek(until);
        return host.store.length;
      },
      (3 * cycles + 1) * 1e6,
    );
    for (const name of ["", ...panels]) {
      const label = `${name || "no"} panel, ${events} events`;
      const opening = await cpuOf(async (name) => {
        await document.querySelector("fle-playground").host.open(name);
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
      }, name);
      if (name) report(`${label}: opening`, opening, "ms");
      const lastElection = (3 * cycles - 1) * 1e6 + 4000;
      for (const [what, from] of [
        ["a seek", 0],
        ["a frame of an election", lastElection],
      ])
        report(`${label}: ${what}`, (await cpuOf(showFrames, { frames, from })) / frames, "ms", "16.7 ms");
    }
  }
});
