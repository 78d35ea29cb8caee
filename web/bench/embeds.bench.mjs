// What ten embeds cost against one, and what they cost out of sight.
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { cpuPercent, inBrowser, post, processes, report } from "./harness.mjs";

const embed = "<fle-playground>servers 1-5; at 0s start 1-5; at 1s crash 5</fle-playground>";

/** Scrolls through a post, so that every embed plays, and measures the resident memory of its renderer. */
function measure(/** @type {number} */ count) {
  const body = `${embed.repeat(count)}<footer style="height:3000px"></footer>`;
  return inBrowser(
    async ({ page, browser, url }) => {
      await page.goto(`${url}post.html`);
      for (const element of await page.locator("fle-playground").all()) {
        await element.evaluate((each) => each.scrollIntoView());
        await page.waitForFunction((each) => each.time > 0, await element.elementHandle());
      }
      await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
      await page.requestGC();
      await sleep(1500);
      const ids = (await processes(browser)).filter(({ type }) => type === "renderer").map(({ id }) => id);
      const sizes = execFileSync("ps", ["-o", "rss=", "-p", ids.join()], { encoding: "utf8" }).trim().split(/\s+/);
      return { megabytes: Math.max(...sizes.map(Number)) / 1024, cpu: await cpuPercent(browser, 2) };
    },
    { "/post.html": post(body) },
  );
}

const [one, ten] = [await measure(1), await measure(10)];
report("Memory of a page with one embed", one.megabytes, "MB");
report("Memory of ten embeds against one", ten.megabytes / one.megabytes, "×", "at most 1.5");
report("CPU of ten embeds that are off screen", ten.cpu, "%");
