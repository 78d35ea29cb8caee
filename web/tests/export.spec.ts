import { expect, server } from "./fixtures/index.ts";
import { binary, startStaticHost } from "./fixtures/processes.mjs";
import { run, test } from "./ship/commands.ts";

test("an export elects a leader on a plain host, under a sub-path", async ({ page, folder }) => {
  await run(folder, binary, "export", ".", "--public-url", "https://example.com/zk");
  const host = await startStaticHost({ root: folder, prefix: "/zk/" });
  try {
    const missing: string[] = [];
    page.on("response", (response) => {
      if (response.status() >= 400) missing.push(response.url());
    });
    await page.goto(`${host.url}zk/`);
    await expect(server(page, 5, "LEADING")).toBeVisible();
    await expect(page.locator('meta[name="fleplay-static"]')).toHaveAttribute("content", "true");
    await expect(page.locator('meta[name="fleplay-public-url"]')).toHaveAttribute("content", "https://example.com/zk/");
    expect(missing).toEqual([]);
  } finally {
    await host.stop();
  }
});
