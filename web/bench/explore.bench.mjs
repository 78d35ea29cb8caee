// The Explore panel against `fleplay explore`, on the same runs, and two workers against one.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { inBrowser, openScenario, report } from "./harness.mjs";

const scenario = "servers 1-5\nat 0s start 1-5\n";
const program = fileURLToPath(new URL("../../bin/fleplay", import.meta.url));
const runs = 100_000;

/** Seconds from starting the command to its result. */
function native() {
  const began = performance.now();
  execFileSync(program, ["explore", "-", "--runs", String(runs), "--json"], {
    input: scenario,
    env: { ...process.env, GOMAXPROCS: "1" },
  });
  return (performance.now() - began) / 1000;
}

/** Seconds from the click to the verdict, with the starting of the workers and the drawing of the charts. */
function inPage(/** @type {number} */ cores) {
  return inBrowser(async ({ page, url }) => {
    await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
    await openScenario(page, url, scenario);
    await page.getByRole("button", { name: "Explore", exact: true }).click();
    await page.getByLabel("Runs").selectOption(runs.toLocaleString("en"));
    await page.getByRole("button", { name: "Run", exact: true }).click();
    const began = performance.now();
    // Playwright's own waiting polls at up to a second, and takes a core's time to do it.
    await page.locator("fle-explore").evaluate(
      ({ shadowRoot }) =>
        new Promise((resolve) => {
          const look = () => shadowRoot.querySelector("progress") || resolve(undefined);
          new MutationObserver(look).observe(shadowRoot.querySelector("form"), { childList: true, subtree: true });
        }),
    );
    return (performance.now() - began) / 1000;
  });
}

const [command, one, two] = [native(), await inPage(1), await inPage(2)];
report("Five-server elections in the command, one core", runs / command, "/s");
report("Five-server elections in the page, one worker", runs / one, "/s");
report("WebAssembly against native Go", one / command, "×", "at most 4");
report("Two workers against one", one / two, "×", "at least 1.8");
