import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import type { Page } from "@playwright/test";
import {
  expect,
  expectAccessible,
  type FlePlayground,
  openScenario,
  playground,
  server,
  test,
} from "./fixtures/index.ts";

/** Links as released. They must open in every later release, so none is ever changed or taken out. */
const links = JSON.parse(readFileSync(new URL("testdata/links.json", import.meta.url), "utf8"));

const crash =
  'title A </pre><img src=x onerror="alert(1)"> &amp crash\nservers 1-3\n\nrunning leader=3\nat 1s crash 3\n';

function shown(page: Page) {
  return playground(page).evaluate(({ host }: FlePlayground) => ({
    text: host.text,
    at: host.time,
    selected: host.selection.server < 0 ? undefined : host.id(host.selection.server),
    panel: host.panel || undefined,
  }));
}

async function openDialog(page: Page) {
  await openScenario(page, crash, 2);
  await page.getByRole("button", { name: "Share" }).click();
  return page.getByRole("dialog");
}

for (const [number, { fragment, leader, text, at, selected, panel }] of links.entries()) {
  test(`released link ${number + 1} opens whole`, async ({ page }) => {
    await page.goto(`./#${fragment}`);
    await expect(server(page, leader, "LEADING")).toBeVisible();
    await expect.poll(() => shown(page)).toEqual({ text, at, selected, panel });
  });
}

test("the dialog's link opens the same moment, and its file is the scenario", async ({ page, context }) => {
  const dialog = await openDialog(page);
  await expect(dialog).toContainText("works only on this computer");
  await expectAccessible(page);
  const other = await context.newPage();
  await other.goto(await dialog.getByLabel("Link").inputValue());
  await expect(server(other, 2, "LEADING")).toBeVisible();
  expect(await shown(other)).toEqual(await shown(page));

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    dialog.getByRole("button", { name: "Save the .fle file" }).click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/^[\w-]+\.fle$/);
  expect(readFileSync(await download.path(), "utf8")).toBe(crash);
});

test("both snippets work in a post, at the address given, and markup stays text", async ({ page, post, cdn }) => {
  const dialog = await openDialog(page);
  await dialog.getByLabel("Public address").fill("example.com/tools/index.html");
  await expect(dialog.getByLabel("Link")).toHaveValue(/^https:\/\/example\.com\/tools\/#v=1/);
  await expect(dialog).not.toContainText("works only");
  await dialog.getByLabel("Public address").fill(`${cdn.url}fleplay`);
  await dialog.getByRole("checkbox").check();
  const snippets = await Promise.all(
    [/^Element/, /^Iframe/].map((name) => dialog.getByRole("textbox", { name }).inputValue()),
  );
  await page.setViewportSize({ width: 900, height: 1300 });
  await post(snippets.join("\n"));
  await expect(server(page, 2, "LEADING")).toBeVisible();
  await expect(server(page.frameLocator("iframe").locator("body"), 2, "LEADING")).toBeVisible();
  expect((await shown(page)).text).toBe(crash.replace("\n\n", "\n"));
  await expect(page.locator("img")).toHaveCount(0);
});

test("the iframe page takes attributes from its query", async ({ page }) => {
  await page.goto(`./embed.html?theme=dark&controls=play&src=//example.com/x#${links[0].fragment}`);
  await expect(server(page, 5, "LEADING")).toBeVisible();
  await expect(playground(page)).toHaveAttribute("theme", "dark");
  await expect(playground(page)).not.toHaveAttribute("src");
});

const whole: string = links[1].fragment;
const bomb = `v=1&at=0&run=${deflateSync(Buffer.alloc(300 << 20, "#")).toString("base64url")}Z`;
for (const [name, fragment, message] of [
  ["without its last letter", whole.slice(0, -1), "cut short"],
  ["cut in the middle", `${whole.slice(0, 90)}Z`, "cut short"],
  ["cut before its scenario", whole.slice(0, 9), "cut short"],
  ["that inflates without end", bomb, "more than 1 MB"],
  ["from a later release", whole.replace("v=1", "v=2"), "newer release"],
]) {
  test(`a link ${name} says so`, async ({ page }) => {
    for (const path of ["./", "./embed.html"]) {
      await page.goto(`${path}#${fragment}`);
      await expect(page.getByRole("alert")).toContainText(message);
    }
  });
}

test("the example post's figures end as its prose says", async ({ page }) => {
  await page.goto("./example.html");
  for (const [id, leader] of Object.entries({ together: 3, "in-order": 2, partition: 2 })) {
    const figure = page.locator(`#${id}`);
    await figure.scrollIntoViewIfNeeded();
    await figure.evaluate((element: FlePlayground) => element.seek(20));
    await expect(server(figure, leader, "LEADING")).toBeVisible();
  }
  await page.locator("#newest").evaluate((element) => element.setAttribute("pace", "1"));
  await page.locator("#newest").scrollIntoViewIfNeeded();
  await page.getByRole("button", { name: "crash the leader" }).click();
  await expect(page.locator("#winner")).toHaveText("Server 4 wins.");
  await expectAccessible(page);
});
