import { expect, seek, test } from "./fixtures/index.ts";
import { openPanel } from "./panels/index.ts";

test("the ballot box and the sum by group show why agreement is no quorum", async ({ page }) => {
  const text = "servers 1-5; group 1-3; group 4; group 5; weight 2 2; disk 3 zxid=2:10; at 0s start 1-3";
  const panel = await openPanel(page, "server", text, 1);
  await expect(panel.getByRole("table", { name: "recvset" }).locator("tbody tr")).toHaveText([
    /1–3\s*3\s*2\s*2:10\s*1\s*LOOKING/,
  ]);
  await expect(panel).toContainText("1 of the 2 groups needed");
  await expect(panel.locator(".sum tbody tr")).toHaveText([
    /1, 2 \(weight 2\), 3\s*4 \(needs 3\)/,
    /0 \(needs 1\)/,
    /0 \(needs 1\)/,
  ]);
  await panel.getByRole("button", { name: "3", exact: true }).click();
  await expect(panel).toContainText("epoch 2, counter 10 0x20000000a");
});

test("a timer runs down with the playhead", async ({ page }) => {
  const panel = await openPanel(page, "server", "servers 1-3; at 0s start 1", 0.05);
  await expect(panel.locator(".timer")).toHaveText([/backoff.*150 ms of 200 ms left/s]);
  await seek(page, 0.12);
  await expect(panel.locator(".timer")).toContainText("80 ms of 200 ms left");
});

test("a write that no quorum has is not marked committed", async ({ page }) => {
  const text = "servers 1-3; running leader=1; at 1s write 1 count=2; at 2s partition 1 | 2 3; at 3s write 1";
  const panel = await openPanel(page, "server", text, 4);
  await expect(panel.locator(".writes li")).toHaveText(["✓ 1:1", "✓ 1:2", "1:3"]);
});

test("stat answers as ZooKeeper does in each state", async ({ page }) => {
  const text = "servers 1-3; at 0s start 1-3; at 1s write 1 count=2; at 2s pause 1; at 3s crash 1";
  const panel = await openPanel(page, "server", text, 0.1);
  await panel.getByRole("button", { name: "stat" }).click();
  const [status, stat] = [panel.locator("pre").first(), panel.locator("pre").last()];
  await expect(status).toContainText("Error contacting service. It is probably not running.");
  await expect(stat).toContainText("This ZooKeeper instance is not currently serving requests");
  await seek(page, 1.5);
  await expect(status).toContainText("Mode: follower");
  await expect(stat).toContainText("Zxid: 0x100000002");
  await seek(page, 2.5);
  await expect(stat).toHaveText("$ echo stat | nc localhost 2181");
  await expect(panel).toContainText("frozen");
});
