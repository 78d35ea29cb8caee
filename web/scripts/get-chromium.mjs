// Makes sure that the browser tests have a Chromium that starts, or fails and says what to install.
import { spawnSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { installedChromium } from "../tests/fixtures/processes.mjs";

/** @returns {Promise<string | undefined>} Why the browser that the tests would use does not start. */
async function problem() {
  const executablePath = installedChromium();
  try {
    const browser = await chromium.launch({ executablePath });
    console.log(`Testing in Chromium ${browser.version()} (${executablePath ?? "Playwright's own"})`);
    await browser.close();
  } catch (cause) {
    return cause instanceof Error ? cause.message : String(cause);
  }
}

function run(/** @type {string[]} */ ...[program, ...args]) {
  console.log(`$ ${program} ${args.join(" ")}`);
  return spawnSync(program, args, { stdio: "inherit" }).status === 0;
}

function downloadFromPlaywright() {
  run(process.execPath, "node_modules/@playwright/test/cli.js", "install", "--only-shell", "chromium");
}

function installFromDebian() {
  if (spawnSync("apt-get", ["--version"]).error) return;
  const aptGet = process.getuid?.() === 0 ? ["apt-get"] : ["sudo", "apt-get"];
  if (run(...aptGet, "update")) run(...aptGet, "install", "--yes", "--no-install-recommends", "chromium");
}

let failure = await problem();
// The tests prefer an installed browser, so getting another would not help if that one is broken.
for (const get of installedChromium() ? [] : [downloadFromPlaywright, installFromDebian]) {
  if (failure === undefined) break;
  get();
  failure = await problem();
}
if (failure !== undefined) {
  console.error(`${failure}\n\nThe browser tests need Chromium or Chrome. Install one, or set CHROMIUM to its path.`);
  process.exitCode = 1;
}
