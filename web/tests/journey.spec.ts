import { expect, type FlePlayground, playground, seek, test } from "./fixtures/index.ts";
import { openPanel, pixelsOf, puzzle, selectFirst, timeOf } from "./panels/index.ts";

test("a lower id's call is dropped and returned", async ({ page }) => {
  const panel = await openPanel(page, "journey", "servers 1-3; at 0s start 3; at 1s start 1", 1.012);
  await expect(panel.locator(".moments button")).toContainText([
    "Server 1 has the lower id, so it hangs up",
    "closes that call and any connection with 1, and calls back",
    "Server 3 calls 1.",
  ]);
});

test("a newer vote replaces the one that waits", async ({ page }) => {
  const panel = await openPanel(page, "journey", "servers 1-3; at 0s start 1 2", 0.1);
  await expect(panel.locator(".moments button")).toContainText([
    /1.*waits in the queue for 3/s,
    /2.*replaces the unsent one for 1/s,
  ]);
});

test("a selected vote sets the route, and its bytes are labelled", async ({ page }) => {
  const panel = await openPanel(page, "journey", puzzle, 2);
  await selectFirst(page, { kind: "Sent", message: "Notification", server: 3, peer: 1 });
  await expect(panel.getByRole("img", { name: /from server 4 to server 2/ })).toBeVisible();
  await expect(panel.getByRole("row", { name: /^zxid/ })).toHaveText(/1:8\s*00 00 00 01 00 00 00 08/);
  await expect(panel.getByRole("row", { name: /^electionEpoch/ })).toHaveText(/round: 2\s*00 00 00 00 00 00 00 02/);
  await panel.getByLabel("From").first().selectOption({ label: "2" });
  await expect(panel.getByRole("img", { name: /from server 2 to server 4/ })).toBeVisible();
});

test("the drawing follows the time, and slow motion gives the pace back", async ({ page }) => {
  const panel = await openPanel(page, "journey", puzzle, 2);
  await selectFirst(page, { kind: "Sent", message: "Notification", server: 3, peer: 1 });
  await panel.getByRole("row", { name: /^zxid/ }).waitFor();
  const sentAt = await timeOf(page);
  const leaving = await pixelsOf(panel);
  await seek(page, (sentAt + 800) / 1e6);
  await expect.poll(() => pixelsOf(panel)).not.toBe(leaving);

  const state = () => playground(page).evaluate(({ host }: FlePlayground) => [host.playing, host.pace === "auto"]);
  await selectFirst(page, { kind: "Sent", message: "Notification", server: 3, peer: 1 });
  await panel.getByRole("button", { name: "Slow motion" }).click();
  expect(await state()).toEqual([true, false]);
  await expect.poll(state).toEqual([false, true]);
  await expect(panel.locator(".moments")).toContainText("At server 2:");
});
