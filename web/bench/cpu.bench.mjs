// CPU while five servers vote, against a canvas that draws as much and does nothing else; and CPU at rest.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { cpuPercent, inBrowser, quantile, report } from "./harness.mjs";

const bare = readFileSync(new URL("testdata/bare-canvas.html", import.meta.url), "utf8");
const rounds = 3;
const seconds = 4;

await inBrowser(
  async ({ page, browser, url }) => {
    const [baseline, voting] = [[], []];
    // Taking turns lets both meet the same noise.
    for (let round = 0; round < rounds; round++) {
      await page.goto(`${url}bare.html`);
      await sleep(700);
      baseline.push(await cpuPercent(browser, seconds));
      await page.goto(url);
      await page.getByRole("button", { name: /^Server 1,/ }).waitFor();
      await page.locator("fle-playground").evaluate((element) => element.seek(0).then(() => element.play()));
      await sleep(1300);
      voting.push(await cpuPercent(browser, seconds));
    }
    report("CPU of the bare canvas", quantile(baseline, 0.5), "%");
    report(
      "CPU while five servers vote, against the bare canvas",
      quantile(voting, 0.5) / quantile(baseline, 0.5),
      "×",
      "at most 1.15",
    );

    await page.locator("fle-playground").evaluate((element) => element.seek(element.host.end / 1e6));
    await page.waitForFunction(() => !document.querySelector("fle-playground").playing);
    await sleep(500);
    report("CPU of a settled ensemble left alone", await cpuPercent(browser, 2), "%");
  },
  { "/bare.html": bare },
);
