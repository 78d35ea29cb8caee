// Thirty phones, each with an empty cache on a slow mobile link, open one join link at the same moment.
import { inBrowser, quantile, report, startFleplay } from "./harness.mjs";

const phones = 30;
const slow4G = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };

const site = await startFleplay(["workshop"]);
try {
  await inBrowser(async ({ page, browser }) => {
    await page.goto(`${site.url}workshop`);
    await page.getByLabel("Voters").fill(String(phones));
    await page.getByRole("button", { name: "Create room" }).click();
    const link = (await page.getByRole("link", { name: "Join link" }).getAttribute("href")) ?? "";

    let bytes = 0;
    const tabs = [];
    while (tabs.length < phones) {
      const tab = await browser.newPage({ viewport: { width: 360, height: 720 }, locale: "en-US", isMobile: true });
      const session = await tab.context().newCDPSession(tab);
      await session.send("Network.enable");
      // Over a classroom's plain HTTP, browsers do not offer Brotli.
      await tab.setExtraHTTPHeaders({ "accept-encoding": "gzip" });
      await session.send("Network.emulateNetworkConditions", slow4G);
      session.on("Network.loadingFinished", ({ encodedDataLength }) => {
        bytes += encodedDataLength;
      });
      tabs.push(tab);
    }
    const began = performance.now();
    const seconds = await Promise.all(
      tabs.map(async (tab) => {
        await tab.goto(link, { waitUntil: "commit", timeout: 180_000 });
        await tab
          .getByText("You are server")
          .waitFor({ timeout: 90_000 })
          .catch(async () => {
            throw new Error(`a phone was not seated, and shows: ${await tab.locator("main").allInnerTexts()}`);
          });
        return (performance.now() - began) / 1000;
      }),
    );
    report("Workshop: download for one phone", bytes / phones / 1000, "KB");
    report(`Workshop: median of ${phones} phones seated, at 1.6 Mbit/s`, quantile(seconds, 0.5), "s");
    report(`Workshop: last of ${phones} phones seated`, Math.max(...seconds), "s", "60 s");
  });
} finally {
  await site.stop();
}
