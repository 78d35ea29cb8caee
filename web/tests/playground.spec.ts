import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import type { PlaygroundHost } from "../src/element/playground-host.ts";
import {
  expect,
  expectAccessible,
  type FlePlayground,
  openScenario,
  playground,
  seek,
  server,
  test,
} from "./fixtures/index.ts";

const three = "servers 1-3\nat 0s start 1-3\n";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const scenario = (page: Page) => playground(page).evaluate((element: FlePlayground) => element.scenario);
const time = (page: Page) => playground(page).evaluate((element: FlePlayground) => element.time);

async function centreOf(page: Page, id: number): Promise<{ x: number; y: number }> {
  const box = await server(page, id).boundingBox();
  if (!box) throw new Error(`server ${id} is not shown`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** A moment at which the first vote is halfway. */
function firstVote(page: Page): Promise<{ seconds: number; from: number; to: number }> {
  return playground(page).evaluate(({ host }: FlePlayground) => {
    for (let seq = 0; ; seq++) {
      const { kind, message, at, server, peer } = host.store.get(seq);
      if (kind !== "Sent" || message !== "Notification" || server === peer) continue;
      return {
        seconds: (at + host.store.timeOf(host.store.partnerOf(seq))) / 2e6,
        from: host.id(server),
        to: host.id(peer),
      };
    }
  });
}

test("five servers elect a leader by themselves, and again after it crashes", async ({ page, baseURL }) => {
  const hosts = new Set<string>();
  page.context().on("request", (request) => hosts.add(new URL(request.url()).origin));
  await page.goto("./");
  await server(page, 1, "LOOKING").waitFor();
  await server(page, 5, "LEADING, established").click({ timeout: 60_000 });
  await button(page, "Crash").click();
  await expect(server(page, 5, "DOWN")).toBeFocused();
  await expect(page.getByRole("button", { name: /^Server [1-4], LEADING/ })).toBeVisible();
  expect([...hosts]).toEqual([new URL(baseURL ?? "").origin]);
});

test("the first screen has its leader early, and comes to rest", async ({ page }) => {
  await page.goto("./");
  await server(page, 1).waitFor();
  const secondsUntilService = await playground(page).evaluate(({ host: { store } }: FlePlayground) =>
    store.pace.shownAt(store.service.times[1]),
  );
  expect(secondsUntilService).toBeLessThan(15);
  await playground(page).evaluate((element: FlePlayground) => element.seek(element.host.end / 1e6 - 0.01));
  await expect(page.getByText("at rest")).toBeVisible();
  await expect(page.locator("fle-caption")).toContainText("Server 5 leads, in epoch 1.");
  const framesAskedFor = await page.evaluate(async () => {
    const ask = requestAnimationFrame;
    let asked = 0;
    window.requestAnimationFrame = (callback) => ask(callback) + 0 * asked++;
    for (let frame = 0; frame < 10; frame++) await new Promise(ask);
    return asked;
  });
  expect(framesAskedFor).toBe(0);
  const rest = await time(page);
  await button(page, "Play").click();
  await expect.poll(() => time(page)).toBeGreaterThan(rest);
});

test("acting in the past branches, and undo brings the old future back", async ({ page }) => {
  const text = `${three}at 5s crash 1\n`;
  await openScenario(page, text, 2);
  await server(page, 3, "LEADING").click();
  await button(page, "Crash").click();
  await expect(server(page, 3, "DOWN")).toBeVisible();
  expect(await scenario(page)).toMatch(/at 2s crash 3/);
  expect(await scenario(page)).not.toContain("crash 1");
  await button(page, "Undo").click();
  await expect(server(page, 3, "LEADING")).toBeVisible();
  expect(await scenario(page)).toBe(text);
});

test("a server can be written to, paused, resumed, crashed, given a disk and started, all by keyboard", async ({
  page,
}) => {
  await openScenario(page, three, 1);
  const choose = async (id: number, action: string, line: string) => {
    await server(page, id).press("Enter");
    await button(page, action).press("Enter");
    await expect.poll(() => scenario(page)).toContain(line);
    await expect(server(page, id)).toBeFocused();
  };
  await choose(1, "Send a write", "write 1");
  await choose(1, "Pause", "pause 1");
  await expect(server(page, 1)).toHaveAccessibleName(/paused/);
  await choose(1, "Resume", "resume 1");
  await choose(1, "Crash", "crash 1");

  await server(page, 1).press("Enter");
  await page.getByLabel("zxid", { exact: true }).fill("nonsense");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText('"nonsense" is not a zxid');
  await page.getByLabel("zxid", { exact: true }).fill("1:5");
  await page.keyboard.press("Enter");
  await expect.poll(() => scenario(page)).toMatch(/disk 1 .*zxid=(1:5|0x100000005)/);
  await choose(1, "Start", "start 1");

  await server(page, 1, "LOOKING").press("Enter");
  await expect(button(page, "Crash")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "Crash")).toBeHidden();
});

test("a click on a link cuts, heals and slows it, and a dragged line partitions", async ({ page }) => {
  await openScenario(page, three, 1);
  const [one, two, third] = [await centreOf(page, 1), await centreOf(page, 2), await centreOf(page, 3)];
  const onLink = async (action: string, line: string) => {
    await page.mouse.click((one.x + two.x) / 2, (one.y + two.y) / 2);
    await button(page, action).click();
    await expect.poll(() => scenario(page)).toContain(line);
  };
  await onLink("Cut 2 → 1", "cut 2 > 1");
  await onLink("Heal", "heal 1 2");
  await onLink("Set latency", "latency 1 2 2ms");

  const y = (one.y + two.y) / 2;
  await page.mouse.move(third.x - 60, y);
  await page.mouse.down();
  await page.mouse.move(two.x + 60, y, { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => scenario(page)).toMatch(/partition 1 \| 2[ -]3/);
});

test("a vote in flight can be read and dropped by pointer, and delayed by keyboard", async ({ page }) => {
  await openScenario(page, three);
  const { seconds, from, to } = await firstVote(page);
  await seek(page, seconds);
  const [start, end] = [await centreOf(page, from), await centreOf(page, to)];
  await page.mouse.click((start.x + end.x) / 2, (start.y + end.y) / 2);
  await expect(page.getByRole("dialog", { name: `Vote from ${from} to ${to}` })).toContainText(`candidate${from}`);
  await button(page, "Drop").click();
  await expect.poll(() => scenario(page)).toContain(`drop ${from} > ${to}`);
  const dropped = await playground(page).evaluate(
    ({ host }: FlePlayground) => host.store.get(host.world.cursor - 1).reason,
  );
  expect(dropped).toBe("Dropped");

  await button(page, "Undo").click();
  await expect.poll(() => scenario(page)).toBe(three);
  await button(page, "Network").press("Enter");
  await page.getByText(/votes? in flight/).press("Enter");
  await button(page, `${from} → ${to}, for ${from}`).press("Enter");
  await button(page, "Delay").press("Enter");
  await expect.poll(() => scenario(page)).toContain(`delay ${from} > ${to} 500ms`);
});

test("stepping back retraces stepping forward, and the timeline scrubs", async ({ page }) => {
  await openScenario(page, three);
  const cursor = () => playground(page).evaluate(({ host }: FlePlayground) => host.world.cursor);
  const visited: number[] = [];
  for (let step = 0; step < 8; step++) {
    await button(page, "Step forward").click();
    visited.push(await cursor());
  }
  expect(new Set(visited).size).toBe(8);
  for (const before of visited.reverse().slice(1)) {
    await button(page, "Step back").click();
    expect(await cursor()).toBe(before);
  }
  await page.getByRole("slider", { name: "Timeline" }).press("End");
  await expect(server(page, 3, "LEADING")).toBeVisible();
  await page.getByRole("slider", { name: "Timeline" }).click({ position: { x: 20, y: 20 } });
  await expect(server(page, 3, "LOOKING")).toBeVisible();
});

test("the editor marks a mistake on its line, and a reload keeps the run, the draft and undo", async ({ page }) => {
  await openScenario(page, three, 1);
  await playground(page).evaluate((element: FlePlayground) => element.act("crash 3"));
  await seek(page, 1.5);
  await button(page, "Scenario").click();
  const editor = page.getByRole("textbox", { name: "The scenario’s text" });
  const draft = "servers 1-2\nat 0s strat 1 2\n";
  await editor.fill(draft);
  await expect(page.getByText(/Line 2, column 7: .*Did you mean "start"/)).toBeVisible();
  await expect(page.locator("mark")).toHaveText("at 0s strat 1 2");

  await page.reload();
  await expect(editor).toHaveValue(draft);
  await expect(server(page, 3, "DOWN")).toBeVisible();
  expect(await time(page)).toBe(1.5);
  await button(page, "Undo").click();
  await expect(server(page, 3, "LEADING")).toBeVisible();

  await editor.fill(draft.replace("strat", "start"));
  await editor.press("Control+Enter");
  await expect(server(page, 3)).toBeHidden();
});

test("the ensemble dialog sets up observers, groups, weights and ticks, up to 101 servers", async ({ page }) => {
  await openScenario(page, three);
  await button(page, "Ensemble").click();
  await page.getByLabel("Voters").fill("6");
  await page.getByLabel("Observers").fill("1");
  await page.getByLabel("Groups").fill("2");
  await page.getByLabel("Weight of server 2").fill("0");
  await page.getByLabel("tickTime").fill("500");
  await expectAccessible(page);
  await button(page, "Run this ensemble").click();
  await expect(server(page, 7)).toBeVisible();
  expect(await scenario(page)).toContain(
    "servers 1-6\nobservers 7\ngroup 1-3\ngroup 4-6\nweight 2 0\nset tickTime=500",
  );

  await button(page, "Ensemble").click();
  await page.getByLabel("Groups").fill("0");
  await page.getByLabel("Voters").fill("100");
  await button(page, "Run this ensemble").click();
  await server(page, 101).waitFor();
  await seek(page, 1);
  await expect(server(page, 100, "LEADING")).toBeVisible();
  await expect(server(page, 101, "OBSERVING")).toBeVisible();
});

test("files open as scenarios or recordings, and a recording survives a reload", async ({ page }) => {
  await openScenario(page, three);
  const choose = (name: string, buffer: Buffer) =>
    page.locator("fle-header [type=file]").setInputFiles({ name, mimeType: "", buffer });
  const events = await playground(page).evaluate(({ host }: FlePlayground) => [...host.store.bytes]);

  await choose("windows.fle", Buffer.from("\ufeffSERVERS 1,2,7\r\nat 0s start 7\r\n"));
  await expect(server(page, 7, "LOOKING")).toBeVisible();
  await choose("huge.fle", Buffer.from("servers 1-999999999\n"));
  await expect(page.getByText(/Line 1, .* at most \d+ servers/)).toBeVisible();

  await choose(
    "room.flerec",
    Buffer.concat([
      Buffer.from("fleplay recording\n"),
      Buffer.from([1, three.length]),
      Buffer.from(three),
      Buffer.from(events),
    ]),
  );
  await server(page, 3).waitFor();
  await seek(page, 1);
  await page.reload();
  await server(page, 3, "LEADING").click();
  await expect(button(page, "Crash")).toBeHidden();
  expect(await playground(page).evaluate(({ host }: FlePlayground) => host.source)).toBe("recording");
});

test("a scenario can be dropped on the page, or pasted", async ({ page }) => {
  await openScenario(page, three);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["servers 8"], "eight.fle"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await expect(server(page, 8, "DOWN")).toBeVisible();
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "servers 9");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(server(page, 9, "DOWN")).toBeVisible();
});

test("a folder of logs can be dropped on the page", async ({ page, context }) => {
  await openScenario(page, three);
  const input = await context.newCDPSession(page);
  const data = { items: [], files: [resolve("../fle/replay/testdata/leader-crash")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await input.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  await expect(page.getByRole("group", { name: "Replay" })).toContainText("leader of epoch 2");
});

test("an engine failure shows a message, keeps the scenario, and can be got over", async ({ page }) => {
  await openScenario(page, three, 1);
  await page.workers()[0].evaluate(() => postMessage({ error: { message: "out of memory", fatal: true } }));
  await expect(page.getByRole("alert")).toContainText("The engine has stopped (out of memory). Your scenario is kept.");
  expect(await scenario(page)).toBe(three);
  await button(page, "Try again").click();
  await expect(page.getByRole("alert")).toBeHidden();
  await playground(page).evaluate((element: FlePlayground) => element.act("crash 3"));
  await expect(server(page, 3, "DOWN")).toBeVisible();
});

test("a run past its budget says so, and the page goes on answering", async ({ page }) => {
  await openScenario(page, "servers 1-25\nat 0s start 1-25\nat 23h crash 1");
  await button(page, "Step forward").click();
  await expect(page.getByRole("alert")).toContainText(/used up its budget of [\d,]+ events/, { timeout: 80_000 });
});

test("Space and the arrow keys drive the full page", async ({ page }) => {
  await openScenario(page, three);
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => time(page)).toBeGreaterThan(0);
  await page.keyboard.press("Space");
  await expect(button(page, "Pause playback")).toBeVisible();
});

test("a live run follows its head, and sends actions to its source", async ({ page }) => {
  await openScenario(page, three);
  await playground(page).evaluate(({ host }: FlePlayground) => {
    const { text, setup, store } = host;
    const feed = host.follow({
      text,
      setup,
      verbs: ["crash"],
      act: (action) => Object.assign(document.body.dataset, { action }),
    });
    feed.push(new Uint8Array(), 1);
    feed.push(store.bytes, store.now);
  });
  await server(page, 3, "LEADING").click();
  await expect(button(page, "Send a write")).toBeHidden();
  await button(page, "Crash").click();
  await expect(page.locator("body")).toHaveAttribute("data-action", "crash 3");
});

test("a long live run lets go of its past, and keeps its present", async ({ page }) => {
  await openScenario(page, three);
  const kept = await playground(page).evaluate(({ host }: FlePlayground) => {
    const { text, setup, store } = host;
    const feed = host.follow({ text, setup: { ...setup, maxEvents: 40 } });
    for (let seq = 0; seq < store.length; seq++) feed.push(store.bytesOf(seq), store.timeOf(seq));
    return host.store.length;
  });
  expect(kept).toBeLessThanOrEqual(21);
  await expect(server(page, 3, "LEADING, established")).toBeVisible();
  await expect(server(page, 1, "FOLLOWING, under 3")).toBeVisible();
});

test("a stage that was repainted frame by frame equals one painted whole", async ({ page }) => {
  await openScenario(page, "servers 1-5\nat 0s start 1-5\nat 9ms cut 1 2");
  const differing = await playground(page).evaluate(async (element: FlePlayground) => {
    const host = element.host as PlaygroundHost;
    const canvas = element.shadowRoot
      ?.querySelector("fle-stage")
      ?.shadowRoot?.querySelector("canvas") as HTMLCanvasElement;
    const pixels = async () => {
      await new Promise((resolve) => setTimeout(resolve));
      return canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    };
    for (let at = 0; at < 16_000; at += 70) await host.seek(at);
    const patched = await pixels();
    canvas.dispatchEvent(new Event("contextrestored"));
    const whole = await pixels();
    // A clipped edge may be smoothed a little differently.
    return [...whole].filter((value, place) => Math.abs(value - patched[place]) > 64).length;
  });
  expect(differing).toBeLessThan(30);
});

test("Chinese follows the browser, with mistakes too, and the choice of language is kept", async ({
  browser,
  baseURL,
}) => {
  const page = await browser.newPage({ locale: "zh-TW", baseURL });
  await page.goto("./");
  await expect(page.getByRole("button", { name: /^伺服器 1, / })).toBeVisible();
  await button(page, "場景").click();
  await page.getByRole("textbox").fill("servers 1-3\nat 0s start 9");
  await expect(page.getByText("沒有伺服器 9")).toBeVisible();
  await button(page, "English").click();
  await page.reload();
  await expect(server(page, 1)).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
  await page.close();
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.goto("./");
    await server(page, 1).waitFor();
    await seek(page, 0.008);
    await expectAccessible(page);
    await button(page, "Scenario").click();
    await button(page, "Network").click();
    await button(page, "Partition").waitFor();
    await expectAccessible(page);
    await button(page, "Menu").click();
    await expectAccessible(page);
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, deviceScaleFactor: 3 });

  test("a finger draws a partition", async ({ page, context }) => {
    await openScenario(page, three, 1);
    const y = ((await centreOf(page, 1)).y + (await centreOf(page, 2)).y) / 2;
    const input = await context.newCDPSession(page);
    await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 30, y }] });
    for (const x of [90, 180, 330])
      await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x, y }] });
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(() => scenario(page)).toMatch(/partition 1 \| 2[ -]3/);
  });

  test("everything fits, is sharp, and works by touch", async ({ page }) => {
    await openScenario(page, three, 1);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await expect(page.locator("fle-stage canvas")).toHaveAttribute("width", /^10[0-8]\d$/);
    await button(page, "Network").tap();
    await page.getByRole("checkbox", { name: "3" }).tap();
    await button(page, "Partition").tap();
    await expect.poll(() => scenario(page)).toContain("partition");
    await server(page, 2).tap();
    await expect(button(page, "Crash")).toBeInViewport({ ratio: 1 });
    for (const name of ["Play", "Undo", "Menu"]) await expect(button(page, name)).toBeInViewport({ ratio: 1 });
  });
});
