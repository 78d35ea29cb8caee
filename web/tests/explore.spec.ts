import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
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

const five = "servers 1-5\nat 0s start 1-5\n";
const slowly = { timeout: 60_000 };

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const text = (page: Page) => playground(page).evaluate((element: FlePlayground) => element.host.text);

async function openExplore(page: Page, mode: string, runs = "100"): Promise<void> {
  await openScenario(page, five);
  await button(page, "Explore").click();
  await button(page, mode).click();
  await page.getByLabel("Runs").selectOption(runs);
}

test("a bar opens a run that belongs to it", async ({ page }) => {
  await openExplore(page, "Outcomes");
  await page.getByLabel(/^Start spread/).selectOption("2 s");
  await button(page, "Run").click();
  await expect(page.getByText("None of 100 runs broke a safety rule.")).toBeVisible(slowly);
  await expectAccessible(page);
  await button(page, /^Server 4: \d+ runs/).press("Enter");
  await expect(page.getByText(/^On the stage: Server 4/)).toBeVisible();
  await seek(page, 4);
  await expect(server(page, 4, "LEADING")).toBeVisible();
  await button(page, "Back to your scenario").click();
  await expect.poll(() => text(page)).toBe(five);
});

test("results do not depend on the number of cores, and are the command's", async ({ page }) => {
  const results: string[] = [];
  await openExplore(page, "Chaos");
  for (const cores of [1, 3]) {
    await page.evaluate(
      (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value, configurable: true }),
      cores,
    );
    await button(page, "Run").click();
    await expect(page.getByText("All 100 runs stayed safe, and settled once healed.")).toBeVisible(slowly);
    results.push(await page.locator("fle-explore .results").ariaSnapshot());
  }
  expect(results[0]).toContain("The slowest run");
  expect(results[1]).toBe(results[0]);
  if (process.env.FLE_STATIC) return;
  const program = fileURLToPath(new URL("../../bin/fleplay", import.meta.url));
  const printed = execFileSync(program, ["explore", "-", "--chaos", "--runs", "100", "--json"], { input: five });
  const { worst, winners } = JSON.parse(printed.toString());
  expect(await page.locator("fle-explore pre").textContent()).toBe(worst.scenario);
  await expect(button(page, new RegExp(`^Server ${winners[0].id}: ${winners[0].runs} runs`))).toBeVisible();
});

test("cancelling stops the workers and keeps the results so far", async ({ page }) => {
  await openExplore(page, "Chaos", "100,000");
  const before = page.workers().length;
  await button(page, "Run").click();
  await expect(page.getByText("Who leads at the end")).toBeVisible(slowly);
  await button(page, "Cancel").click();
  await expect(page.getByText(/^\s*Cancelled\. All [\d,]+ runs/)).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(before);
  await button(page, /^Rounds /)
    .first()
    .click();
  await expect.poll(() => text(page), slowly).toContain("heal");
});

test("a sweep plots each value, and names a value that it cannot take", async ({ page }) => {
  await openExplore(page, "Outcomes");
  await page.getByLabel(/^Sweep/).selectOption("Voters");
  await page.getByLabel(/^Values/).fill("3, many");
  await button(page, "Run").click();
  await expect(page.getByText(/^Give up to 32 sizes/)).toBeVisible(slowly);
  await page.getByLabel(/^Values/).fill("3, 7");
  await button(page, "Run").click();
  await expect(page.getByText("None of 200 runs broke a safety rule.")).toBeVisible(slowly);
  await expectAccessible(page);
  await button(page, /^Voters 7 · Messages/).click();
  await expect(server(page, 7)).toBeVisible();
});

test("a broken rule's harm is shrunk and played, or its absence is told", async ({ page }) => {
  await openExplore(page, "Break a rule");
  await expect(page.getByRole("radio", { checked: true })).toHaveCount(0);
  await page.getByLabel("Need just half the votes").check();
  await button(page, "Search").click();
  await expect(page.getByText("On the stage: A committed write is lost")).toBeVisible(slowly);
  expect(await text(page)).toContain("break half-quorum");
  await expectAccessible(page);
  await button(page, "Play with the rule").click();
  await expect.poll(() => text(page)).not.toContain("break");

  await page.getByLabel("Search in").selectOption("This scenario");
  await button(page, "Search").click();
  await expect(page.getByText(/rounded up, is a majority anyway/)).toBeVisible(slowly);
});

test("the chaos switch keeps adding faults, and heals them when it is switched off", async ({ page }) => {
  await openScenario(page, five, 1);
  const actions = () => playground(page).evaluate((element: FlePlayground) => element.host.setup.actions);
  await page.locator("[popovertarget=menu]").click();
  const toggle = page.getByRole("switch", { name: /^Chaos/ });
  await toggle.check();
  await expect.poll(async () => (await actions()).length, slowly).toBeGreaterThan(3);
  const first = await actions();
  await playground(page).evaluate((element: FlePlayground, at) => element.host.seek(at), first[first.length - 1].at);
  await expect.poll(async () => (await actions()).length, slowly).toBeGreaterThan(first.length);

  const now = await playground(page).evaluate(async ({ host }: FlePlayground) => {
    host.pause();
    await host.act("crash 1");
    return host.time;
  });
  await expect.poll(async () => (await actions()).filter(({ at }) => at > now).length, slowly).toBeGreaterThan(0);
  await expect(toggle).toBeChecked();
  await toggle.uncheck();
  await expect.poll(async () => (await actions()).filter(({ at }) => at > now).length, slowly).toBe(0);
  expect((await actions()).at(-1)?.source).toMatch(/^start 1/);
  await seek(page, now / 1e6 + 150);
  await expect(page.getByRole("button", { name: /^Server \d, LEADING/ })).toHaveCount(1);
});
