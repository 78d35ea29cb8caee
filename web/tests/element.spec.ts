import type { Page } from "@playwright/test";
import { expect, expectAccessible, type FlePlayground, playground, server, test } from "./fixtures/index.ts";

const three = "servers 1-3; at 0s start 1-3";
const embed = (attributes = "", text = three) => `<fle-playground ${attributes}>${text}</fle-playground>`;
const spacer = '<div style="height: 3000px"></div>';
const time = (page: Page) => playground(page).evaluate((element: FlePlayground) => element.time);
const frames = (page: Page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
  });

test("it plays from another origin and a sub-path, with the wrong type for .wasm, under the documented policy", async ({
  page,
  post,
  cdn,
}) => {
  const origin = new URL(cdn.url).origin;
  const csp = `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval'; worker-src blob:; connect-src ${origin} 'self'`;
  await post(embed('src="three.fle" pace="1" panels="editor"', ""), { csp, files: { "/three.fle": three } });
  await server(page, 3, "LEADING").click();
  await page.getByRole("button", { name: "Crash" }).click();
  await expect(page.getByRole("button", { name: /^Server [12], LEADING/ })).toBeVisible();
  await page.getByRole("button", { name: "Scenario" }).click();
  await expect(page.getByRole("textbox")).toHaveValue(/crash 3/);
  await page.getByRole("button", { name: "Reset" }).click();
  await expect(page.getByRole("textbox")).toHaveValue(three);
});

test("the engine loads once, when an embed comes near, and an embed out of sight stands still", async ({
  page,
  post,
}) => {
  const modules: string[] = [];
  page.context().on("request", (request) => request.url().endsWith(".wasm") && modules.push(request.url()));
  await post(`${spacer}${embed()}${embed()}${spacer}`);
  await page.getByRole("button", { name: "Play", exact: true }).first().waitFor();
  await frames(page);
  expect([modules, page.workers()]).toEqual([[], []]);
  const before = await playground(page).boundingBox();

  await playground(page).scrollIntoViewIfNeeded();
  await expect.poll(() => time(page)).toBeGreaterThan(0);
  await expect(server(page, 1)).toHaveCount(2);
  expect(modules).toHaveLength(1);
  expect((await playground(page).boundingBox())?.height).toBe(before?.height);

  await page.evaluate(() => scrollTo(0, 0));
  await frames(page);
  const left = await time(page);
  await frames(page);
  expect(await time(page)).toBe(left);
});

test("with reduced motion it waits for the reader, and then steps", async ({ page, post }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await post(embed());
  await server(page, 1).waitFor();
  await frames(page);
  expect(await time(page)).toBe(0);
  const gap = playground(page).evaluate(
    ({ host }: FlePlayground) =>
      new Promise<number>((resolve) => {
        const began = performance.now();
        host.subscribe((change) => change === "time" && resolve(performance.now() - began));
        host.play();
      }),
  );
  expect(await gap).toBeGreaterThan(500);
});

test("a post drives it with methods, and hears its events", async ({ page, post }) => {
  await post(`${spacer}${embed('autoplay="false"', `${three}; at 800ms write`)}`);
  await page.evaluate(() => customElements.whenDefined("fle-playground"));
  const heard = await playground(page).evaluate(async (element: FlePlayground) => {
    const lines: string[] = [];
    element.addEventListener("fle-leader-elected", ({ detail }) => lines.push(`elected ${detail.leader}`));
    element.addEventListener(
      "fle-state-changed",
      ({ detail }) => detail.server === 3 && lines.push(`${detail.previous} to ${detail.state}`),
    );
    await element.seek("900ms");
    await element.act("crash 3");
    await element.seek(3);
    await element.act("crash 9").catch((error: Error) => lines.push(error.message));
    return { lines, states: element.states };
  });
  expect(heard).toEqual({
    lines: [
      "DOWN to LOOKING",
      "LOOKING to LEADING",
      "elected 3",
      "LEADING to DOWN",
      "elected 2",
      "there is no server 9",
    ],
    states: { 1: "FOLLOWING", 2: "LEADING", 3: "DOWN" },
  });
});

test("attributes frame a figure", async ({ page, post }) => {
  await post(
    embed(
      'start="1s" end="1500ms" pace="1" controls="play" select="2" zxid="hex" theme="dark" lang="zh-CN" hide="caption"',
    ),
  );
  await expect(page.getByRole("button", { name: /^服务器 3, LEADING/ })).toBeVisible();
  await expect.poll(() => time(page)).toBe(1.5);
  await expect(page.locator("fle-controls").getByRole("button")).toHaveCount(1);
  await expect(page.locator("fle-caption")).toHaveCount(0);
  const look = await playground(page).evaluate(({ host }: FlePlayground) => [
    host.look.selected,
    host.look.theme.dark,
    host.zxid({ epoch: 1, counter: 10 }),
  ]);
  expect(look).toEqual([1, true, "0x10000000a"]);

  const wrapsAround = await playground(page).evaluate(async (element: FlePlayground) => {
    element.setAttribute("loop", "");
    await element.play();
    return new Promise<number>((resolve) => {
      let last = element.time;
      element.host.subscribe(() => {
        if (element.time < last) resolve(element.time);
        last = element.time;
      });
    });
  });
  expect(wrapsAround).toBe(1);
});

test("it shows its poster until the engine arrives, and opens the same moment in the full page", async ({
  page,
  post,
  context,
}) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await context.route("**/engine-*.wasm", (route) => held.then(() => route.continue()));
  await post(embed('poster="poster.png" autoplay="false"'), { files: { "/poster.png": "" } });
  await expect(page.locator('img[src="poster.png"]')).toBeAttached();
  release();
  await playground(page).evaluate((element: FlePlayground) => element.seek(1));
  await expect(page.locator('img[src="poster.png"]')).not.toBeAttached();
  const [full] = await Promise.all([context.waitForEvent("page"), page.getByLabel("Open in the full page").click()]);
  await expect(server(full, 3, "LEADING")).toBeVisible();
  expect(await time(full)).toBe(1);
});

test("in a hidden tab it stands still, and goes on when the tab returns", async ({ page, post }) => {
  // A headless browser hides no tab, so the document is made to say that it is hidden.
  const setHidden = (value: boolean) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await post(embed('pace="0.001"'));
  await expect.poll(() => time(page)).toBeGreaterThan(0);
  await setHidden(true);
  const stopped = await time(page);
  await frames(page);
  expect(await time(page)).toBe(stopped);
  await setHidden(false);
  await expect.poll(() => time(page)).toBeGreaterThan(stopped);
});

test("a panel stands alone", async ({ page, post }) => {
  await post(embed('hide="stage caption" panel="editor" controls="none"'));
  await expect(page.getByRole("textbox")).toHaveValue(`${three}\n`);
  await expect(page.locator("fle-stage")).toHaveCount(0);
  await expectAccessible(page);
});

test("a broken scenario or a missing file shows inside its element, as text, and the others run", async ({
  page,
  post,
}) => {
  await post(
    embed('style="height:200px"', "servers 1-3\nat 0s &lt;b&gt;start 1") +
      embed('src="gone.fle" style="height:200px"', "") +
      embed("", `${three}; name 1 &lt;i&gt;x; at 0s note &lt;img src=x&gt;`),
  );
  await expect(page.getByRole("alert")).toHaveText([/Line 2, column 7: .*at 0s <b>start 1/s, /gone\.fle: HTTP 404/]);
  await page.locator("fle-playground").last().scrollIntoViewIfNeeded();
  await expect(page.locator("fle-caption").last()).toHaveText("<img src=x>");
  await expect(server(page, 1)).toHaveAccessibleName(/<i>x$/);
  await expectAccessible(page);
});

test("it survives being made, moved, removed, put back and rewritten, as frameworks do", async ({ page, post }) => {
  await post("<section></section>");
  await page.evaluate(() => {
    const element = document.createElement("fle-playground");
    element.setAttribute("autoplay", "false");
    document.body.prepend(element);
    element.textContent = "servers 1-3; at 0s start 1-3";
  });
  await server(page, 1).waitFor();
  await playground(page).evaluate(async (element: FlePlayground) => {
    await element.seek(1);
    document.querySelector("section")?.append(element);
    await element.act("crash 3");
    element.remove();
    await new Promise((resolve) => setTimeout(resolve, 50));
    document.body.prepend(element);
    await element.seek(20);
  });
  await expect(page.getByRole("button", { name: /^Server [12], LEADING/ })).toBeVisible();
  await playground(page).evaluate((element) => {
    element.textContent = "servers 7";
  });
  await expect(server(page, 7, "DOWN")).toBeVisible();
});

test("it takes no styles in but its own properties, follows its container, and leaves scrolling and keys alone", async ({
  page,
  post,
}) => {
  const head = `<style>* { letter-spacing: 9px; text-transform: uppercase } main { width: 400px }
    fle-playground { --fle-accent: rgb(1, 2, 3) } fle-playground::part(caption) { color: rgb(4, 5, 6) }</style>`;
  await post(embed() + spacer, { head });
  await server(page, 1).waitFor();
  await expect(page.locator("fle-caption p")).toHaveCSS("letter-spacing", "normal");
  await expect(page.locator("fle-caption p")).toHaveCSS("color", "rgb(4, 5, 6)");
  expect((await playground(page).boundingBox())?.width).toBe(400);
  const accent = () => playground(page).evaluate(({ host }: FlePlayground) => host.look.theme.accent);
  expect(await accent()).toBe("rgb(1, 2, 3)");
  await playground(page).evaluate((element) => element.style.setProperty("--fle-accent", "rgb(7, 8, 9)"));
  await expect.poll(accent).toBe("rgb(7, 8, 9)");

  await page.locator("fle-stage").hover();
  await page.mouse.wheel(0, 100);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(100);
  await server(page, 1).press("PageDown");
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(400);
});

test("with the documented rule, nothing moves while it loads", async ({ page, post }) => {
  const head = "<style>fle-playground:not(:defined) { display: block; height: 520px; overflow: hidden }</style>";
  await page.route("**/fle-playground.js", async (route) => {
    await frames(page);
    await route.continue();
  });
  await post(`${embed()}<p>After</p>`, { head });
  await server(page, 1).waitFor();
  await frames(page);
  const shift = await page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    return observer.takeRecords().reduce((sum, entry) => sum + (entry as unknown as { value: number }).value, 0);
  });
  // Only the digits of its clock may move.
  expect(shift).toBeLessThan(0.0005);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("its fallback shows", async ({ page, post }) => {
    await post(embed("", `${three}<p>Server 3 wins.</p>`));
    await expect(page.getByText("Server 3 wins.")).toBeVisible();
  });
});
