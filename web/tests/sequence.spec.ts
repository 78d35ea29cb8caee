import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, type FlePlayground, playground, seek, test } from "./fixtures/index.ts";
import { openPanel, pixelsOf, puzzle, timeOf } from "./panels/index.ts";

async function save(page: Page, format: "SVG" | "Mermaid"): Promise<string> {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: `Save ${format}` }).click();
  return readFileSync(await (await download).path(), "utf8");
}

test("Mermaid holds the votes and their verdicts, as filtered", async ({ page }) => {
  const panel = await openPanel(page, "sequence", puzzle, 5);
  const all = await save(page, "Mermaid");
  expect(all).toContain("S4->>S5: LOOKING for 4 (round 2, epoch 1, zxid 1:8) → adopted: higher zxid");
  expect(all).toMatch(/Note over S4: LEADING.*S1->>S4: FOLLOWERINFO/s);
  expect(all).not.toContain("PING");

  await panel.getByRole("button", { name: "Filter" }).click();
  for (const name of ["Joining a leader", "Other votes", "1"])
    await panel.getByRole("checkbox", { name, exact: true }).uncheck();
  await panel.getByRole("checkbox", { name: "Pings" }).check();
  const filtered = await save(page, "Mermaid");
  expect(filtered).toMatch(/S4->>S5: LOOKING for 4.*S4->>S5: PING/s);
  expect(filtered).not.toMatch(/S1|FOLLOWERINFO|outranked/);
});

test("a title and names stay text in both files", async ({ page }) => {
  await openPanel(page, "sequence", `title "<b>&"\nservers 1-3\nname 1 "a;b #c <i> %%"\nat 0s start 1-3`, 1);
  expect(await save(page, "Mermaid")).toContain("participant S1 as Server 1 a#59;b #35;c #60;i#62; #37;#37;\n");
  const read = await page.evaluate(
    (svg) => {
      const file = new DOMParser().parseFromString(svg, "image/svg+xml");
      return [...file.querySelectorAll("parsererror, title, text")].map(({ textContent }) => textContent);
    },
    await save(page, "SVG"),
  );
  expect(read[0]).toBe("<b>&");
  expect(read).toEqual(expect.arrayContaining(["LEADING", "NEWLEADER", "Servers 1–3 start."]));
});

test("it goes with the timeline, and its marks lead to their moments", async ({ page }) => {
  const panel = await openPanel(page, "sequence", puzzle, 2);
  const scroller = panel.getByRole("group");
  const scrolled = () => scroller.evaluate(({ scrollTop }) => scrollTop);
  await expect.poll(scrolled).toBeGreaterThan(100);
  await seek(page, 0.5);
  await expect.poll(scrolled).toBe(0);

  await scroller.press("ArrowDown");
  expect(await timeOf(page)).toBe(1_000_000);
  await expect(page.locator("fle-caption")).toContainText("Server 3 crashes");

  // The first badge of server 1's lane.
  const { width = 0 } = (await panel.locator("canvas").boundingBox()) ?? {};
  await panel.locator("canvas").click({ position: { x: 58 + (width - 58) / 10, y: 66 } });
  expect(await timeOf(page)).toBe(0);
});

test("what a lesson conceals is not drawn", async ({ page }) => {
  const panel = await openPanel(page, "sequence", `${puzzle}; at 2s expect 4 leading`, 2);
  await seek(page, 0.5);
  const inkBelow = () =>
    panel.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
      const pixels = canvas.getContext("2d")?.getImageData(0, canvas.height * 0.6, canvas.width, 100).data;
      return new Set(new Uint32Array(pixels?.buffer ?? new ArrayBuffer(0))).size > 1;
    });
  await expect.poll(inkBelow).toBe(true);
  await playground(page).evaluate(({ host }: FlePlayground) => host.conceal(host.time));
  await expect.poll(inkBelow).toBe(false);
});

test("a run of 100,000 events scrolls, and is saved in part", async ({ page }) => {
  const panel = await openPanel(
    page,
    "sequence",
    "servers 1-5; at 0s start 1-5; at 1s write 1 count=1000; at 2s write 2 count=1000; at 3s write 3 count=500",
    4,
  );
  expect(await playground(page).evaluate(({ host }: FlePlayground) => host.store.length)).toBeGreaterThan(100_000);
  const end = await pixelsOf(panel);
  await panel.getByRole("group").evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight / 2));
  await expect.poll(() => pixelsOf(panel)).not.toBe(end);
  const text = await save(page, "Mermaid");
  expect(text.length).toBeLessThan(50_000);
  expect(text).toMatch(/PROPOSAL|COMMIT|ACK|REQUEST/);
  await expect(page.getByRole("alert")).toContainText("too long for one file");
});
