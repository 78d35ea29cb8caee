import { expect, seek, server, test } from "./fixtures/index.ts";
import { openPanel, timeOf } from "./panels/index.ts";

test("the fix that a diagnosis offers brings a leader", async ({ page }) => {
  const panel = await openPanel(page, "diagnosis", "servers 1-5; group 1-3; group 4; group 5; at 0s start 1-3", 3);
  await expect(panel.getByRole("heading", { name: "Agreement in too few groups", exact: true })).toBeVisible();
  await panel.getByRole("button", { name: "Start 4" }).click();
  await expect(server(page, 4, "LOOKING|Server 4, LEADING")).toBeVisible();
  await seek(page, 5);
  await expect(panel).toContainText("Server 4 leads a quorum");
  await expect(panel.getByText("Servers without a working leader")).toBeHidden();
});

test("a backoff says when it ends, and can be skipped", async ({ page }) => {
  const text = "servers 1-3; at 0s partition 1 | 2 | 3; at 0s start 1-3; at 70s heal";
  const panel = await openPanel(page, "diagnosis", text, 71);
  await expect(panel).toContainText("tries again at 102.200 s");
  await panel.getByRole("button", { name: "Skip to 102.200 s" }).click();
  await expect(panel).toContainText("An election is under way");
  expect(await timeOf(page)).toBe(102_200_000);
});

test("a server that is stuck under a working leader has its own diagnosis", async ({ page }) => {
  const panel = await openPanel(page, "diagnosis", "servers 1-3; at 0s start 2 3; at 1s cut 1 3; at 1s start 1", 5);
  await expect(panel).toContainText("Server 3 leads a quorum");
  await expect(panel.getByRole("heading", { name: "Server 1 · The leader is out of reach" })).toBeVisible();
  await expect(panel.getByRole("button", { name: "Heal every link" })).toBeVisible();
});
