import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import {
  expect,
  expectAccessible,
  type FlePlayground,
  openScenario,
  playground,
  server,
  test,
} from "./fixtures/index.ts";

async function openLog(page: Page, scenario: string, seconds: number): Promise<Locator> {
  await openScenario(page, scenario, seconds);
  await playground(page).evaluate(({ host }: FlePlayground) => host.open("log"));
  return page.getByRole("listbox", { name: "Log lines" });
}

test("a line takes you to its moment, by pointer and by keyboard", async ({ page }) => {
  const list = await openLog(page, "servers 1-3; at 0s start 1-3; at 800ms write; at 1s crash 3", 3);
  await page.getByLabel("Whose log").selectOption("Server 2");
  await page.getByRole("searchbox").fill("election took");
  await expect(list.getByRole("option")).toHaveText([
    /FOLLOWING - LEADER ELECTION TOOK/,
    /LEADING - LEADER ELECTION TOOK/,
  ]);
  await list.getByRole("option").first().click();
  await expect(server(page, 2, "FOLLOWING")).toBeVisible();
  await expect(page.locator(".whole")).toContainText("[myid:2] - INFO  [QuorumPeer[myid=2]:Follower]");
  await list.press("ArrowDown");
  await expect(server(page, 2, "LEADING")).toBeVisible();
  await expectAccessible(page);

  const download = page.waitForEvent("download");
  await page.locator("fle-log").getByRole("button", { name: "Save" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(/^(2000-01-01 .* TOOK - \d+ MS\n){2}$/);
});

test("it follows a branch of the run", async ({ page }) => {
  const list = await openLog(page, "servers 1-3; at 0s start 1-3", 1);
  await page.getByRole("searchbox").fill("EOFException");
  await expect(page.getByText("No lines.")).toBeVisible();
  await playground(page).evaluate(({ host }: FlePlayground) => host.act("crash 3"));
  await expect(list.getByRole("option").first()).toBeVisible();
});

test("a long log keeps only the lines in view, and cuts none short", async ({ page }) => {
  const list = await openLog(page, "servers 1-25; at 0s start 1-25", 1);
  await expect(list.getByRole("option", { selected: true })).toBeInViewport();
  expect(Number(await list.getByRole("option").first().getAttribute("aria-setsize"))).toBeGreaterThan(1500);
  await list.press("Home");
  await expect(list.getByRole("option", { selected: true })).toContainText("Starting quorum peer");
  await page.getByRole("searchbox").fill("Notification");
  await expect(list.getByRole("option").first()).toContainText("Notification");
  const overflows = await list
    .getByRole("option")
    .evaluateAll((rows) => rows.map((row) => row.scrollHeight > row.clientHeight));
  expect(overflows.length).toBeLessThan(100);
  expect(overflows).not.toContain(true);
});
