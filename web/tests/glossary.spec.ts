import { expect, expectAccessible, seek, test } from "./fixtures/index.ts";
import { openPanel, puzzle } from "./panels/index.ts";

test("a term explains itself on hover and on focus, until Escape", async ({ page }) => {
  const why = await openPanel(page, "why", puzzle, 1.1);
  const meaning = page.getByText("The number of a write");
  const term = why.locator(".comparison fle-term", { hasText: "zxid" });
  await term.hover();
  await expect(meaning).toBeInViewport({ ratio: 1 });
  await page.mouse.move(0, 0);
  await expect(meaning).toBeHidden();

  await term.locator(".word").focus();
  await expect(meaning).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(meaning).toBeHidden();
  await expect(why).toBeVisible();
});

test.describe("on a phone, in Traditional Chinese", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 }, locale: "zh-TW" });

  test("a term in the caption explains itself on touch", async ({ page }) => {
    await page.goto("./");
    await page.locator("fle-stage").waitFor();
    await seek(page, 5);
    await page.locator("fle-caption fle-term", { hasText: "epoch" }).tap();
    await expect(page.getByText("Leader 的任期編號")).toBeInViewport({ ratio: 1 });
    await page.locator("fle-caption").tap({ position: { x: 2, y: 2 } });
    await expect(page.getByText("Leader 的任期編號")).toBeHidden();
  });
});
