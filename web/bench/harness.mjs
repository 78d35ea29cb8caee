// What the benchmarks share. They measure web/dist as the last build left it.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { installedChromium, startStaticHost } from "../tests/fixtures/processes.mjs";

export { startFleplay, startStaticHost } from "../tests/fixtures/processes.mjs";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {import("@playwright/test").Browser} Browser */

/**
 * Runs `measure` in a fresh browser, with the site and `files` on a static host at `url`.
 * @template T
 * @param {(tools: { page: Page, browser: Browser, url: string }) => Promise<T>} measure
 * @param {Record<string, string>} [files]
 * @returns {Promise<T>}
 */
export async function inBrowser(measure, files = {}) {
  const site = await startStaticHost({ files });
  const browser = await chromium.launch({ executablePath: installedChromium() });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: "en-US" });
    return await measure({ page, browser, url: site.url });
  } finally {
    await browser.close();
    await site.stop();
  }
}

/** Opens the full page on a scenario, paused at its beginning. */
export async function openScenario(/** @type {Page} */ page, /** @type {string} */ url, /** @type {string} */ text) {
  await page.goto(url);
  await page.getByRole("button", { name: /^Server 1,/ }).waitFor();
  await page.evaluate((text) => document.querySelector("fle-playground").host.load(text, { play: false }), text);
}

/** @returns {Promise<{ id: number, type: string, cpuTime: number }[]>} */
export async function processes(/** @type {Browser} */ browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  return processInfo;
}

/** The CPU time of all the browser's processes over the next seconds, in percent of one core. */
export async function cpuPercent(/** @type {Browser} */ browser, /** @type {number} */ seconds) {
  const used = async () => (await processes(browser)).reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const before = await used();
  await sleep(seconds * 1000);
  return (((await used()) - before) / seconds) * 100;
}

export function quantile(/** @type {number[]} */ values, /** @type {number} */ share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

/** Prints one figure, with its goal if it has one. */
export function report(/** @type {string} */ name, /** @type {number} */ value, unit = "", goal = "") {
  const figure = `${Number(value.toPrecision(3))} ${unit}`;
  console.log(`${name.padEnd(60)} ${figure.padEnd(16)} ${goal && `goal: ${goal}`}`.trimEnd());
}

/** A writer's page with this body, to be served beside the site. */
export function post(/** @type {string} */ body) {
  return `<!doctype html><script type="module" src="./fle-playground.js"></script><main style="max-width:720px;margin:auto">${body}</main>`;
}
