import { execFileSync } from "node:child_process";
import { expect, expectAccessible, server, test } from "./fixtures/index.ts";
import { binary, startFleplay, startStaticHost } from "./fixtures/processes.mjs";
import { button, createRoom, expectState, join, realTime, threeTabs } from "./workshop/room.ts";

test("five tabs elect at the default pace, and a sixth watches", async ({ page, context }) => {
  await page.goto("workshop");
  await button(page, "Create room").waitFor();
  await expectAccessible(page);
  const link = await createRoom(page, { slow: true });
  const tabs = await join(context, link, 6);
  for (const [seat, tab] of tabs.slice(0, 5).entries()) {
    await expect(tab.getByRole("heading", { name: `You are server ${seat + 1}` })).toBeVisible();
    await expect(tab).toHaveTitle(new RegExp(` ${seat + 1} · (LEADING|FOLLOWING \\d)$`));
  }
  await expect(server(page, 1, "FOLLOWING")).toBeVisible();
  await expect(server(tabs[5], 1, "FOLLOWING")).toBeVisible();
  await expect(tabs[0].locator("link[rel=icon]")).toHaveAttribute("href", /^data:image\/svg/);

  await tabs[0].setViewportSize({ width: 360, height: 700 });
  await tabs[0].getByLabel("Nickname").fill("<img src=x>李雷");
  await tabs[0].getByLabel("Nickname").press("Enter");
  await expect(page.getByRole("region", { name: "Roster" })).toContainText("<img src=x>李雷");
  expect(await tabs[0].evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  for (const each of [page, tabs[0], tabs[5]]) await expectAccessible(each);

  const secret = await page.evaluate(() => JSON.parse(localStorage["fleplay.rooms"])[0].secret);
  expect(page.url() + link + (await page.locator(".page").innerHTML())).not.toContain(secret);
});

test("a participant writes, pauses, crashes and restarts", async ({ page }) => {
  const { tabs } = await threeTabs(page);
  await button(tabs[0], "Send a write").click();
  await expect(tabs[0].getByText("Your write is committed as 1:1.")).toBeVisible();
  for (const [name, state] of [
    ["Pause", "PAUSED"],
    ["Resume", "FOLLOWING 3"],
    ["Crash", "DOWN"],
    ["Restart", "FOLLOWING 3"],
  ]) {
    await button(tabs[0], name).click();
    await expectState(tabs[0], state);
  }
});

test("the facilitator partitions, scrubs back, and saves a recording that the playground opens", async ({
  page,
}, info) => {
  const { tabs } = await threeTabs(page);
  await page.getByText("More", { exact: true }).click();
  await page.getByLabel("An action, as a scenario writes it").fill("partition 1 2 | 3");
  await button(page, "Do it").click();
  await expectState(tabs[2], "LOOKING");
  await expect(server(page, 3, "LOOKING")).toBeVisible();
  await button(page, "Heal the network").click();
  await expect(server(page, 3, "FOLLOWING")).toBeVisible();

  await page.getByRole("slider").press("Home");
  await expect(server(page, 3, "(LOOKING|DOWN|down)")).toBeVisible();

  const download = page.waitForEvent("download");
  await button(page, "Save recording").click();
  const file = info.outputPath((await download).suggestedFilename());
  await (await download).saveAs(file);
  await page.goto("./");
  await server(page, 1).waitFor();
  await page.locator("input[type=file]").first().setInputFiles(file);
  const host = (read: string) =>
    page
      .locator("fle-playground")
      .evaluate((element, key) => (element as never as { host: Record<string, unknown> }).host[key], read);
  await expect.poll(() => host("source")).toBe("recording");
  await page.getByRole("slider").press("End");
  await expect(server(page, 3, "FOLLOWING")).toBeVisible();
});

test("a lobby is dealt into ensembles side by side", async ({ page, context }) => {
  const link = await createRoom(page, { lobby: true });
  await join(context, link, 6);
  await expect(page.getByRole("heading", { name: "6 people are here" })).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Ensembles of five").check();
  await button(page, "Start").click();
  await realTime(page);
  const stages = [1, 2].map((number) => page.getByRole("region", { name: `Ensemble ${number}` }));
  for (const stage of stages) await expect(server(stage, 5, "LEADING")).toBeVisible();
  const [left, right] = await Promise.all(stages.map((stage) => stage.boundingBox()));
  expect(left?.y).toBe(right?.y);
  await expectAccessible(page);
  await stages[1].getByRole("button", { name: "Enlarge" }).click();
  await expect(stages[1].getByRole("slider")).toBeVisible();
  await expect(stages[0]).toBeHidden();

  await button(page, "Lock room").click();
  await expect(button(page, "Lock room")).toHaveAttribute("aria-pressed", "true");
  const late = await context.newPage();
  await late.goto(link);
  await expect(late.getByText("The facilitator has locked this room.")).toBeVisible();
});

test("a person guesses the winner and is the algorithm", async ({ page, context }) => {
  await page.goto("workshop");
  await page.getByLabel("A scenario's ensemble").check();
  await page.getByLabel("Paste a scenario").fill("sevrers 1-3");
  await button(page, "Create room").click();
  await expect(page.getByRole("alert")).toContainText("sevrers");
  await page.getByLabel("Paste a scenario").fill("servers 1-3\ndisk 1 zxid=1:1\ndisk 2 zxid=1:9\ndisk 3 zxid=1:5");
  await button(page, "Create room").click();
  const [tab] = await join(context, (await page.getByRole("link", { name: "Join link" }).getAttribute("href")) ?? "");
  await realTime(page);
  await button(page, "Be the algorithm").click();
  await button(page, "Ask who will win").click();
  await button(tab, /^Guess 2/).click();
  await expect(page.getByText("1 person has guessed.")).toBeVisible();
  await button(page, "Fill with bots").click();

  await expect(page.getByText("Timers wait for 1 person.")).toBeVisible();
  await expectAccessible(tab);
  await button(tab, "Ignore it").click();
  await expect(tab.getByRole("heading", { name: "Not quite. ZooKeeper's answer: Adopt it" })).toBeVisible();
  await expect(tab.getByText(/the zxid decides: 1:[59] against 1:1/).first()).toBeVisible();
  await button(page, "Move on: seat 1").click();
  await expectState(tab, "FOLLOWING 2");
  await expect(page.getByText("Server 2 won. 1 of 1 guessed it.")).toBeVisible();
});

test("a wrong code is refused in the reader's language", async ({ page }) => {
  await page.goto("workshop?room=bbb-bbb&lang=zh-CN");
  await expect(page.getByText("没有这个房间")).toBeVisible();
});

test("a room that nobody reaches points to the way out", async ({ page }) => {
  const site = await startFleplay(["workshop", "--public-url", "https://class.example/"]);
  try {
    await page.clock.install();
    expect(await createRoom(page, { url: `${site.url}workshop`, slow: true })).toMatch(
      /^https:\/\/class\.example\/workshop\?room=/,
    );
    await page.clock.fastForward(60_000);
    await expect(page.getByText(/Nobody has connected yet.*--public-url/)).toBeVisible();
  } finally {
    await site.stop();
  }
});

test("a static export says that workshops need the server", async ({ page }, info) => {
  const root = info.outputPath("site");
  execFileSync(binary, ["export", root]);
  const site = await startStaticHost({ root });
  try {
    await page.goto(`${site.url}workshop`);
    await expect(page.getByRole("heading", { name: "Workshops need the fleplay server" })).toBeVisible();
    await expect(button(page, "Create room")).toHaveCount(0);
  } finally {
    await site.stop();
  }
});
