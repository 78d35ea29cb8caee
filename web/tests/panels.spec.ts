import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, type FlePlayground, openScenario, playground, test } from "./fixtures/index.ts";
import { puzzle, showPanel } from "./panels/index.ts";
import { threeTabs } from "./workshop/room.ts";

const panels = ["why", "server", "diagnosis", "journey", "sequence"];

/** Shows each panel at one event of every sort in the run. It returns any key, hole or non-value that reached the reader. */
async function sweep(page: Page): Promise<string[]> {
  const faults: string[] = [];
  for (const name of panels) {
    const panel = await showPanel(page, name);
    const found = await panel.evaluate(
      async (element: HTMLElement & Pick<FlePlayground, "host"> & { updateComplete: unknown }) => {
        const { host } = element;
        const texts: string[] = [];
        const { fillText } = CanvasRenderingContext2D.prototype;
        CanvasRenderingContext2D.prototype.fillText = (text) => texts.push(text);
        const seen = new Set<string>();
        for (let seq = 0; seq < host.store.length; seq++) {
          const { kind, reason, field, message, phase, state, server, peer } = host.store.get(seq);
          if (seen.size === seen.add([kind, reason, field, message, phase, state, server < 0, peer < 0].join()).size)
            continue;
          host.seekEvent(seq);
          host.select({ event: seq, server });
          await element.updateComplete;
          const words = document.createTreeWalker(element.shadowRoot as ShadowRoot, NodeFilter.SHOW_TEXT);
          while (words.nextNode()) texts.push(words.currentNode.textContent ?? "");
        }
        CanvasRenderingContext2D.prototype.fillText = fillText;
        const fault =
          /\b(core|panel|why|diagnosis|journey|sequence|glossary)\.\w|\bserver\.[a-z]|\{\w+\}|undefined|NaN|e\+\d|-\d{9}/;
        return seen.size < 10 ? ["too few events"] : [...new Set(texts.filter((text) => fault.test(text)))];
      },
    );
    faults.push(...found.map((text) => `${name}: ${text}`));
  }
  return faults;
}

const eventful = `servers 1-5; observers 6; group 1-3; group 4; group 5; weight 3 0; disk 2 zxid=1:3
at 0s start 3 6; at 1s start 1 2; at 2s start 4; at 3s start 5; at 4s write 1 count=2; at 4.5s slow 2 30ms
at 5s partition 1 2 3 5 | 4 6; at 6s write 4; at 20s heal; at 30s pause 5; at 45s resume 5; at 46s drop 1 > 2
at 47s crash 4 5; at 48s write; at 50s disk 5 epoch=9; at 51s start 4; at 55s start 5; at 55.1s crash 5; at 56s crash all`;

for (const language of ["en", "zh-Hans"]) {
  test(`every sort of event has words, in ${language}`, async ({ page }) => {
    await openScenario(page, eventful, 57);
    await playground(page).evaluate((element, language) => element.setAttribute("lang", language), language);
    await expect.poll(() => playground(page).evaluate(({ host }: FlePlayground) => host.language)).toBe(language);
    expect(await sweep(page)).toEqual([]);
  });
}

test("the panels explain replayed logs", async ({ page }) => {
  const folder = fileURLToPath(new URL("../../fle/replay/testdata/quorum-lost/", import.meta.url));
  await openScenario(page, "servers 1");
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles(readdirSync(folder).map((file) => folder + file));
  await page.getByText("Leaders:").waitFor();
  expect(await sweep(page)).toEqual([]);
  await playground(page).evaluate(({ host }: FlePlayground) => host.seek(host.end));
  await expect(await showPanel(page, "diagnosis")).toContainText(/Too few voters in reach.*Inferred from logs/s);
  await playground(page).evaluate(({ host }: FlePlayground) => {
    const { times, values } = host.store.service;
    host.select({ server: 0, event: -1 });
    return host.seek(times[values.indexOf(true)]);
  });
  await expect((await showPanel(page, "why")).locator(".chain button")).toContainText([
    "Server 2 proposes itself",
    "2 tells 1",
  ]);
});

test("the panels explain a room", async ({ page }) => {
  await threeTabs(page);
  const show = async (name: string) => {
    await playground(page).evaluate((element, name) => element.setAttribute("panel", name), name);
    return page.locator(`fle-${name}`);
  };
  await expect((await show("why")).locator(".chain")).toContainText("Server 3 proposes itself");
  await expect((await show("journey")).getByRole("row", { name: /^leader/ })).toBeVisible();
  const diagnosis = await show("diagnosis");
  await playground(page).evaluate(({ host }: FlePlayground) => host.act("crash 1 2"));
  await expect(diagnosis).toContainText("Too few voters in reach");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`each panel stands alone in a post, and axe finds nothing in the ${colorScheme} theme`, async ({
    page,
    post,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 3000 });
    const embed = (name: string) =>
      `<fle-playground hide="stage caption" panels="${name}" theme="${colorScheme}" start="1.1s" autoplay="false">${puzzle}</fle-playground>`;
    await post(panels.map(embed).join(""), { csp: "style-src 'self'" });
    await expect(page.locator("fle-why .decides")).toContainText("zxid");
    await expect(page.locator("fle-server")).toContainText("3 of the 3 votes needed");
    await expect(page.locator("fle-diagnosis")).toContainText("An election is under way");
    await expect(page.locator("fle-journey .frame")).toContainText("electionEpoch");
    await page.locator("fle-sequence").getByRole("button", { name: "Filter" }).click();
    await expectAccessible(page);
    const overflows = await page
      .locator(".panel")
      .evaluateAll((all) => all.map((each) => each.scrollWidth - each.clientWidth));
    expect(overflows).toEqual(panels.map(() => 0));
  });
}
