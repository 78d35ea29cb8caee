import { readdirSync } from "node:fs";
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

const names = readdirSync(new URL("../lessons", import.meta.url)).map((file) => file.replace(".fle", ""));

const card = (page: Page): Locator => page.locator("fle-lessons");
const button = (page: Page, name: string): Locator => card(page).getByRole("button", { name, exact: true });
const time = (page: Page): Promise<number> => playground(page).evaluate((element: FlePlayground) => element.time);
const act = (page: Page, action: string): Promise<void> =>
  playground(page).evaluate((element: FlePlayground, text) => element.act(text), action);

/** Sets the seconds of the run that play in each real second. */
async function setPace(page: Page, pace: number): Promise<void> {
  await card(page).locator("section").waitFor();
  await playground(page).evaluate((element: FlePlayground, to) => {
    element.host.pace = to;
  }, pace);
}

async function openLesson(page: Page, name: string): Promise<void> {
  await page.goto(`./#lesson=${name}`);
  await setPace(page, 50);
}

async function press(page: Page, name: string, then: string): Promise<void> {
  await button(page, name).click();
  await expect(card(page)).toContainText(then);
}

test("a reload opens a lesson anew, but keeps a what-if", async ({ page }) => {
  await openLesson(page, "dead-link");
  await page.reload();
  await expect(card(page)).toContainText("firewall rule");
  await act(page, "crash 3");
  await page.reload();
  await expect(server(page, 3, "DOWN")).toBeVisible();
  await page.reload();
  await expect(server(page, 3, "DOWN")).toBeVisible();
  await expect(card(page)).toBeHidden();
});

test("a newcomer takes the tour from the first screen, and crashes the leader", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("link", { name: /three-minute tour/ }).click();
  await setPace(page, 50);
  await press(page, "Next", "2 of 9");
  await expectAccessible(page);
  await press(page, "It is saved", "You were right: It is saved");
  await press(page, "Next", "Your turn");
  await server(page, 3, "LEADING").click();
  await page.getByRole("button", { name: "Crash", exact: true }).click();
  await expect(card(page)).toContainText("5 of 9");
  await press(page, "It is saved", "Not quite. The answer: It is refused");
  await press(page, "Next", "7 of 9");
  await press(page, "Just show me", "The answer: Server 1, with newer data");
  await expect(server(page, 1, "LEADING")).toBeVisible();
  await press(page, "Next", "Try it: start server 3");

  await act(page, "start 3");
  await expect(card(page)).toContainText(/your own what-if.*Try it: start server 3/s);
  await button(page, "Play").click();
  await expect(server(page, 3, "FOLLOWING")).toBeVisible();
  await press(page, "Back to the lesson", "9 of 9");
  await press(page, "Next lesson", "Four states and one vote");
  expect(page.url()).toMatch(/#lesson=four-states$/);
  await page.getByRole("button", { name: "Lessons" }).click();
  await expect(page.getByRole("link", { name: "Why a leader matters finished" })).toBeVisible();
  await expectAccessible(page);
});

test("Back, the timeline and the play controls all keep to the steps", async ({ page }) => {
  await openLesson(page, "three-in-order");
  const controls = page.locator("fle-controls");
  await controls.getByRole("button", { name: "Play", exact: true }).click();
  await expect(card(page)).toContainText("2 of 5");
  expect(await time(page)).toBe(1);
  await press(page, "Nobody", "Not quite");
  await controls.getByRole("button", { name: "Play", exact: true }).click();
  await expect(card(page)).toContainText("4 of 5");
  expect(await time(page)).toBe(4);
  await press(page, "Back", "3 of 5");
  await press(page, "Back", "2 of 5");
  await expect(server(page, 1, "LOOKING")).toBeVisible();
  await press(page, "Server 2", "You were right");

  await playground(page).evaluate((element: FlePlayground) => element.seek(0.5));
  await expect(card(page)).toContainText("1 of 5");
  await setPace(page, 0.001);
  await button(page, "Continue").click();
  await press(page, "Skip ahead", "2 of 5");
});

test("the keyboard keeps its place from step to step", async ({ page }) => {
  await openLesson(page, "epoch-first");
  await button(page, "Next").press("Enter");
  await expect(button(page, "Just show me")).toBeFocused();
  await button(page, "Server 1").press("Enter");
  await expect(card(page)).toContainText("You were right");
  await expect(button(page, "Next")).toBeFocused();
});

test("every lesson is in the menu, and has all its words in every language", async ({ page }) => {
  test.slow();
  await openLesson(page, "tour");
  const links = await page.locator("fle-lessons-menu a").evaluateAll((all) => all.map((a) => a.getAttribute("href")));
  expect(links.toSorted()).toEqual(names.map((name) => `#lesson=${name}`).toSorted());
  for (const language of ["en", "zh-Hans", "zh-Hant"]) {
    await playground(page).evaluate((element, tag) => element.setAttribute("lang", tag), language);
    await expect(page.locator(".frame")).toHaveAttribute("lang", language);
    for (const name of names) {
      await page.evaluate((to) => location.assign(`#lesson=${to}`), name);
      const loaded = await page.waitForFunction((wanted) => {
        const { extras, setup } = (document.querySelector("fle-playground") as FlePlayground).host;
        return (extras.lesson as { name: string })?.name === wanted && setup;
      }, name);
      const setup = await loaded.jsonValue();
      if (!setup) throw new Error(`${name} did not load`);
      const texts = [setup.title, ...setup.actions.map(({ text }) => text).filter(Boolean)];
      for (const text of texts) expect(/\p{Script=Han}/u.test(text), `${name}: ${text}`).toBe(language !== "en");
      expect(JSON.stringify(setup)).not.toMatch(/lessons?[-.][\w-]+\.|\{[@\w][\w.:-]*\}/);
    }
  }
});

test("a change of language keeps the step, the answer and the what-if", async ({ page }) => {
  await openLesson(page, "epoch-first");
  await press(page, "Next", "2 of 4");
  await press(page, "Server 1", "You were right");
  await page.getByRole("button", { name: "中文" }).click();
  await expect(card(page)).toContainText(/3 \/ 4.*猜对了：服务器 1.*比较的顺序/s);
  await act(page, "crash 2");
  await page.getByRole("button", { name: "English" }).click();
  await expect(card(page)).toContainText(/Epoch before zxid.*your own what-if/s);
  await expect(server(page, 2, "DOWN")).toBeVisible();
  await press(page, "Back to the lesson", "The order is epoch");
});

test("a challenge is checked, rules out a disk, and keeps its solution until asked", async ({ page }) => {
  await openLesson(page, "lowest-id");
  await page.locator("fle-controls").getByRole("button", { name: "Play", exact: true }).click();
  await expect(button(page, "Start again")).toBeVisible();
  expect(await playground(page).evaluate((element: FlePlayground) => element.scenario)).not.toMatch(/s start/);
  await button(page, "Start again").click();
  await expect(button(page, "Start again")).toBeHidden();

  await act(page, "disk 1 epoch=7");
  await expect(card(page)).toContainText("rules that out");
  await button(page, "Take it back").click();
  await expect(card(page)).not.toContainText("rules that out");
  await press(page, "Hint", "loses every tie");

  for (const [at, action] of ["start 2-4", "start 1", "crash 4"].entries()) {
    await expect(card(page)).not.toContainText("You did it");
    await playground(page).evaluate((element: FlePlayground, to) => element.seek(to), at);
    await act(page, action);
  }
  await button(page, "Play").click();
  await expect(card(page)).toContainText("You did it!");
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);
  await press(page, "Show a solution", "Server 1 joined late");
});

test("leaving a lesson keeps the run, and the card stays away", async ({ page }) => {
  await openLesson(page, "partition");
  await button(page, "Leave the lesson").click();
  await expect(card(page)).toHaveCount(0);
  expect(new URL(page.url()).hash).toBe("");
  await act(page, "crash 5");
  await expect(server(page, 5, "DOWN")).toBeVisible();
  await playground(page).evaluate((element: FlePlayground) => element.play());
  await expect(server(page, 4, "LEADING")).toBeVisible();
  await expect(card(page)).toHaveCount(0);
});

test("an unknown lesson is named, as text", async ({ page }) => {
  await page.goto("./#lesson=<b>nope");
  await expect(card(page)).toContainText("There is no lesson called “<b>nope”.");
  await press(page, "Take the tour", "1 of 9");
});

test("a post embeds a lesson by name, on a phone", async ({ page, post }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await post(`<fle-playground lesson="epoch-first" lang="zh-TW"></fle-playground>`);
  await setPace(page, 50);
  await press(page, "下一步", "2 / 4");
  await press(page, "伺服器 1", "猜對了");
  await press(page, "下一步", "4 / 4");
  await expectAccessible(page);
  await press(page, "從頭再來", "1 / 4");
});

const ownLesson = `title My lesson
servers 1-3
at 0s start 1 2
at 1s step <i>Two</i> are enough.
at 1s ask Who leads once 3 has started? | *Still 2 | Now 3
at 2s start 3`;

test("a writer's own steps and questions play in the same way", async ({ page, post }) => {
  await post(`<fle-playground><pre>${ownLesson.replaceAll("<", "&lt;")}</pre></fle-playground>`);
  await setPace(page, 50);
  await press(page, "Begin", "<i>Two</i> are enough.");
  await press(page, "Next", "Who leads");
  await press(page, "Now 3", "Not quite. The answer: Still 2");
  await expect(server(page, 3, "FOLLOWING")).toBeVisible();
  await press(page, "Start again", "Begin");
});

test("the card follows the scenario that is loaded", async ({ page }) => {
  const load = (text: string) =>
    playground(page).evaluate((element: FlePlayground, to) => element.host.load(to, { at: 1e6 }), text);
  await openScenario(page, ownLesson, 1);
  await expect(card(page)).toContainText("are enough");
  await load(ownLesson.replace("are enough", "make a quorum"));
  await expect(card(page)).toContainText("make a quorum");
  await openLesson(page, "weight");
  await expect(card(page)).toContainText("Weight sounds like priority");
  await load(ownLesson);
  await expect(card(page)).toContainText("are enough");
  expect(new URL(page.url()).hash).toBe("");
  await load("servers 1-3");
  await expect(card(page)).toHaveCount(0);
});
