import type { BrowserContext, Page } from "@playwright/test";
import { expect, server } from "../fixtures/index.ts";

export function button(page: Page, name: string | RegExp) {
  return page.getByRole("button", { name, exact: true });
}

/** Creates a room from the entrance, at real ZooKeeper's speed unless `slow`, and returns its join link. */
export async function createRoom(
  page: Page,
  { url = "workshop", voters = 0, lobby = false, slow = false } = {},
): Promise<string> {
  await page.goto(url);
  if (voters) await page.getByLabel("Voters").fill(String(voters));
  if (lobby) await page.getByLabel("A lobby, for a class").check();
  await button(page, "Create room").click();
  const link = await page.getByRole("link", { name: "Join link" }).getAttribute("href");
  if (!lobby && !slow) await realTime(page);
  return link ?? "";
}

export async function realTime(page: Page): Promise<void> {
  await page.getByLabel("Pace").selectOption("real time");
}

/** Opens the link in `count` new tabs, one after another. */
export async function join(context: BrowserContext, link: string, count = 1): Promise<Page[]> {
  const tabs: Page[] = [];
  while (tabs.length < count) {
    const tab = await context.newPage();
    await tab.goto(link);
    await tab.getByLabel("Nickname").waitFor();
    tabs.push(tab);
  }
  return tabs;
}

export async function expectState(tab: Page, state: string | RegExp): Promise<void> {
  await expect(tab.locator(".state")).toHaveText(state);
}

/** Seats three tabs in a room of three and starts them together, so that the third leads. */
export async function threeTabs(page: Page, url = "workshop"): Promise<{ link: string; tabs: Page[] }> {
  const link = await createRoom(page, { url, lobby: true });
  const tabs = (await join(page.context(), link, 3)).reverse();
  await button(page, "Start").click();
  await realTime(page);
  await expectState(tabs[0], "FOLLOWING 3");
  await expectState(tabs[1], "FOLLOWING 3");
  await expect(server(page, 3, "LEADING")).toBeVisible();
  return { link, tabs };
}

/** Waits until this much more of the room's time has passed on the projector. */
export async function roomSeconds(page: Page, seconds: number): Promise<void> {
  const now = () =>
    page.locator("fle-playground").evaluate((element) => (element as never as { host: { end: number } }).host.end);
  const began = await now();
  await expect.poll(now, { timeout: 60_000 }).toBeGreaterThan(began + seconds * 1e6);
}

/** Stops every script in a tab, as a locked phone does, until the result is called. */
export async function lock(tab: Page): Promise<() => Promise<unknown>> {
  const session = await tab.context().newCDPSession(tab);
  await session.send("Debugger.enable");
  await session.send("Debugger.pause");
  return () => session.send("Debugger.disable");
}
