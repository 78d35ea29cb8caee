// Frames, seeks and simulation speed in the real page.
import { inBrowser, openScenario, quantile, report } from "./harness.mjs";

/** Ten minutes in which a server crashes or returns every ten seconds, among writes. */
function tenMinutes() {
  const lines = ["servers 1-5", "at 0s start 1-5"];
  for (let turn = 0; turn < 30; turn++) {
    const [time, id] = [turn * 20, 5 - ((turn * 2) % 5)];
    lines.push(`at ${time + 5}s write`, `at ${time + 10}s crash ${id}`, `at ${time + 20}s start ${id}`);
  }
  return lines.join("\n");
}

function framesPerSecond() {
  const { host } = document.querySelector("fle-playground");
  let frames = 0;
  const stop = host.subscribe((change) => {
    if (change === "time") frames++;
  });
  const began = performance.now();
  host.play();
  return new Promise((resolve) => setTimeout(resolve, 5000)).then(() => {
    stop();
    return (frames * 1000) / (performance.now() - began);
  });
}

/** Milliseconds from asking for a moment until its pixels can be read. */
async function seekTimes() {
  const element = document.querySelector("fle-playground");
  await element.host.simulateTo(600e6);
  const canvas = element.shadowRoot.querySelector("fle-stage").shadowRoot.querySelector("canvas");
  const times = [];
  for (let turn = 1; turn <= 200; turn++) {
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    await element.seek(((turn * 0.618034) % 1) * 600);
    await Promise.resolve();
    canvas.getContext("2d").getImageData(0, 0, 1, 1);
    times.push(performance.now() - began);
  }
  return times;
}

async function simulatedPerRealSecond() {
  const { host } = document.querySelector("fle-playground");
  const [from, began] = [host.store.now, performance.now()];
  await host.simulateTo(from + 3600e6);
  return (host.store.now - from) / 1000 / (performance.now() - began);
}

await inBrowser(async ({ page, url }) => {
  for (const [servers, goal] of [
    [25, "60"],
    [101, ""],
  ]) {
    await openScenario(page, url, `servers 1-${servers}\nat 0s start 1-${servers}`);
    await page.evaluate(() => document.querySelector("fle-playground").host.select({ server: 3 }));
    report(
      `Frames a second while ${servers} servers vote, one selected`,
      await page.evaluate(framesPerSecond),
      "",
      goal,
    );
  }

  await openScenario(page, url, tenMinutes());
  const times = await page.evaluate(seekTimes);
  report("A seek in ten minutes of five servers, median", quantile(times, 0.5), "ms");
  report("A seek in ten minutes of five servers, 99th percentile", quantile(times, 0.99), "ms", "at most 16.7");
  const began = performance.now();
  await page.evaluate(() =>
    document
      .querySelector("fle-playground")
      .seek(599)
      .then(() => document.querySelector("fle-playground").act("write")),
  );
  report("An action at the end of those ten minutes", performance.now() - began, "ms");

  await openScenario(page, url, "servers 1-5\nat 0s start 1-5");
  report("A settled ensemble of five, against real time", await page.evaluate(simulatedPerRealSecond), "×");
});
