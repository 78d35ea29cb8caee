import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, type FlePlayground, openScenario, playground, test } from "./fixtures/index.ts";

async function openDialog(page: Page, text = "servers 1-3\nrunning leader=3\nat 1s crash 3") {
  await openScenario(page, text, 1.002);
  await playground(page).evaluate(({ host }: FlePlayground) => host.open("pictures"));
  await page.getByRole("img", { name: /^The picture at/ }).waitFor();
}

async function save(page: Page, button: string) {
  const [download] = await Promise.all([
    page.waitForEvent("download", { timeout: 90_000 }),
    page.getByRole("button", { name: button }).click(),
  ]);
  return { name: download.suggestedFilename(), base64: readFileSync(await download.path()).toString("base64") };
}

/** Decodes a picture as a reader's browser would, and counts the colours in its first and last frames. */
function decode(page: Page, base64: string, type: string) {
  return page.evaluate(
    async ({ base64, type }) => {
      const decoder = new ImageDecoder({ type, data: Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0)) });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      const frames = decoder.tracks.selectedTrack?.frameCount ?? 0;
      const pixels = async (frameIndex: number) => {
        const { image } = await decoder.decode({ frameIndex });
        const pen = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext("2d");
        pen?.drawImage(image, 0, 0);
        return new Uint32Array(pen?.getImageData(0, 0, image.displayWidth, image.displayHeight).data.buffer ?? []);
      };
      const [first, last] = [await pixels(0), await pixels(frames - 1)];
      const changed = last.filter((pixel, i) => pixel !== first[i]).length;
      return { frames, area: last.length, colours: new Set(last).size, changed };
    },
    { base64, type },
  );
}

test("every drawn view gives a PNG of the moment, with a caption or without", async ({ page }) => {
  await openDialog(page);
  await expectAccessible(page);
  const seen = new Set<string>();
  for (const label of await page.getByRole("dialog").getByRole("option").allTextContents()) {
    await page.getByRole("dialog").getByLabel("View").selectOption({ label });
    await expect(page.getByRole("img", { name: new RegExp(`^The picture at .*${label}`) })).toBeVisible();
    const { base64 } = await save(page, "Save this moment as PNG");
    const picture = await decode(page, base64, "image/png");
    expect(picture.area).toBe(1600 * 1128);
    expect(picture.colours).toBeGreaterThan(100);
    expect(seen.has(base64)).toBe(false);
    seen.add(base64);
  }
  await page.getByLabel("Captions").uncheck();
  await expect(page.getByRole("dialog").locator("canvas")).toHaveAttribute("height", "1000");
});

test("a stretch becomes a GIF and a video that play", async ({ page }) => {
  test.slow();
  await openDialog(page);
  await page.getByLabel("From").fill("1.002");
  await page.getByLabel(/^To/).fill("1.005");
  const gif = await decode(page, (await save(page, "Save GIF")).base64, "image/gif");
  expect(gif.frames).toBeGreaterThan(5);
  expect(gif.changed).toBeGreaterThan(1000);
  expect(gif.changed).toBeLessThan(gif.area / 2);

  const { name, base64 } = await save(page, "Save video");
  expect(name).toMatch(/^election\.(mp4|webm)$/);
  const video = await page.evaluate(async (data) => {
    const element = document.createElement("video");
    element.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (sign) => sign.charCodeAt(0))]));
    await new Promise((loaded, failed) => Object.assign(element, { onloadeddata: loaded, onerror: failed }));
    return { width: element.videoWidth, seconds: element.duration };
  }, base64);
  expect(video.width).toBe(1600);
  expect(video.seconds).toBeCloseTo(gif.frames / 20 + 2, 0);
});

test("encoding shows its progress and can be cancelled", async ({ page }) => {
  await openDialog(page, "servers 1-7\nat 0s start all\nat 2s crash 7\nat 4s crash 6");
  let downloads = 0;
  page.on("download", () => downloads++);
  await page.getByRole("button", { name: "Save GIF" }).click();
  const progress = page.getByRole("progressbar");
  await expect.poll(() => progress.evaluate((bar: HTMLProgressElement) => bar.value)).toBeGreaterThan(0);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(progress).toBeHidden();
  await expect(page.getByRole("button", { name: "Save GIF" })).toBeEnabled();
  expect(downloads).toBe(0);
});
