import type { Page } from "@playwright/test";
import { expect, server, test } from "./fixtures/index.ts";
import { freePort, installedChromium, startFleplay } from "./fixtures/processes.mjs";
import { button, createRoom, expectState, join, lock, roomSeconds, threeTabs } from "./workshop/room.ts";
import { startWifi } from "./workshop/wifi.ts";

// A name other than localhost makes the page an insecure context, as it is on a classroom's network.
test.use({
  launchOptions: { executablePath: installedChromium(), args: ["--host-resolver-rules=MAP classroom.test 127.0.0.1"] },
});

const roster = (page: Page) => page.getByRole("region", { name: "Roster" });

async function expectFirstElectionStands(tabs: Page[]): Promise<void> {
  for (const tab of tabs)
    await expect(tab.locator(".identity")).toContainText(/(LEADING|FOLLOWING 3)\s*epoch 1 .* round 1/);
}

test("over plain HTTP: closing is a crash, reloading a restart, and a duplicate gets a new seat", async ({
  page,
  context,
  site,
}) => {
  const link = await createRoom(page, { url: `${site.url.replace("127.0.0.1", "classroom.test")}workshop` });
  const tabs = await join(context, link, 3);
  expect(await tabs[0].evaluate(() => isSecureContext)).toBe(false);
  await expectState(tabs[0], "FOLLOWING 3");
  await button(tabs[0], "Send a write").click();
  await expect(tabs[0].getByText("committed as 1:1")).toBeVisible();

  // A window that a page opens gets a copy of its sessionStorage, as a duplicated tab does.
  const [duplicate] = await Promise.all([
    context.waitForEvent("page"),
    tabs[0].evaluate(() => void open(location.href)),
  ]);
  await expect(duplicate.getByRole("heading", { name: "You are server 4" })).toBeVisible();
  await expectState(duplicate, "FOLLOWING 3");

  await button(page, "Freeze").click();
  await expect(tabs[0].getByText("The facilitator has frozen the room.")).toBeVisible();
  await tabs[0].reload();
  await expect(tabs[0].locator(".identity")).toContainText(/You are server 1\s*LOOKING\s*epoch 1 · zxid 1:1/);
  await button(page, "Freeze").click();
  await expectState(tabs[0], "FOLLOWING 3");

  await tabs[2].close();
  await expect(server(page, 3, "(DOWN|down)")).toBeVisible();
  await expect(tabs[0].locator(".identity")).toContainText("epoch 2");
});

test("tabs whose timers never fire, as in the background, set off no election", async ({ page }) => {
  const { tabs } = await threeTabs(page);
  for (const tab of tabs) {
    await tab.evaluate(() => {
      for (let id = window.setTimeout(() => {}); id > 0; id--) clearTimeout(id);
      Object.assign(window, { setTimeout: () => 0, setInterval: () => 0, requestAnimationFrame: () => 0 });
    });
  }
  await roomSeconds(page, 13);
  await expect(roster(page).getByText("away")).toHaveCount(0);
  await expectFirstElectionStands(tabs);
});

test("locked phones, the leader's among them, are away and set off no election, unless that is asked for", async ({
  page,
}) => {
  const { tabs } = await threeTabs(page);
  const wakers = await Promise.all(tabs.slice(1).map(lock));
  await expect(roster(page).getByText("away")).toHaveCount(2);
  await roomSeconds(page, 8);
  await button(tabs[0], "Send a write").click();
  await expect(tabs[0].getByText("committed as 1:1")).toBeVisible();
  await Promise.all(wakers.map((wake) => wake()));
  await expect(roster(page).getByText("away")).toHaveCount(0);
  await expectFirstElectionStands(tabs);

  await page.getByText("More", { exact: true }).click();
  await page.getByLabel("A sleeping phone counts as a crash").check();
  const wake = await lock(tabs[2]);
  await expect(tabs[0].locator(".identity")).toContainText("epoch 2");
  await wake();
  await expectState(tabs[2], /^FOLLOWING [12]/);
});

test("a phone that regains Wi-Fi gets its seat back, as it was", async ({ page, context, site }) => {
  const wifi = await startWifi(site.url);
  try {
    const link = new URL(await createRoom(page, { voters: 3 }));
    link.port = String(wifi.port);
    const [phone] = await join(context, link.href);
    await button(page, "Fill with bots").click();
    await expectState(phone, /^FOLLOWING \d/);
    const before = await phone.locator(".identity").innerText();
    wifi.lose();
    await expect(phone.getByText("Reconnecting")).toBeVisible();
    await expect(roster(page).getByText("away")).toHaveCount(1);
    wifi.regain();
    await expect(roster(page).getByText("away")).toHaveCount(0);
    await expect(phone.locator(".identity")).toHaveText(before, { useInnerText: true });
    await button(phone, "Send a write").click();
    await expect(phone.getByText("committed as 1:1")).toBeVisible();
  } finally {
    wifi.stop();
  }
});

test("the facilitator reloads, and the room outlives a restart of the server", async ({ page }) => {
  const port = await freePort();
  let site = await startFleplay(["workshop"], port);
  try {
    const { tabs, link } = await threeTabs(page, `${site.url}workshop`);
    await page.reload();
    await expect(server(page, 3, "LEADING")).toBeVisible();
    await expect(roster(page).getByText("epoch 1")).toHaveCount(3);

    await site.stop();
    await expect(tabs[0].getByText("Reconnecting")).toBeVisible();
    site = await startFleplay(["workshop"], port);
    for (const [seat, tab] of tabs.entries()) {
      await expect(tab.locator(".identity")).toContainText(
        new RegExp(`You are server ${seat + 1}\\s*(LEADING|FOLLOWING \\d)\\s*epoch 2`),
      );
    }
    await expect(page.getByRole("link", { name: "Join link" })).toHaveAttribute("href", link);
    await expect(button(page, "Save the one before")).toBeVisible();
  } finally {
    await site.stop();
  }
});
