import { expect, seek, test } from "./fixtures/index.ts";
import { openPanel, puzzle, selectFirst, timeOf } from "./panels/index.ts";

test("a change of vote shows its comparison, its branch and its method", async ({ page }) => {
  const why = await openPanel(page, "why", puzzle, 1.1);
  await selectFirst(page, { kind: "Verdict", reason: "Adopted", server: 4 });
  await expect(why.locator(".comparison tbody tr")).toHaveText([
    /round\s*2\s*=\s*2\s*a tie/,
    /epoch\s*1\s*=\s*1\s*a tie/,
    /zxid\s*1:8\s*>\s*1:7\s*◂ decides/,
    /id\s*4\s*5\s*not reached/,
  ]);
  await expect(why.locator(".code [aria-current=step]")).toContainText("adopt it");
  await expect(why.locator(".method")).toContainText("FastLeaderElection.totalOrderPredicate");
});

for (const [name, text, verdict, decides, branch] of [
  [
    "an epoch",
    "servers 1-3; disk 1 epoch=2 zxid=1:1; disk 2 zxid=1:9; at 0s start 1 2",
    { reason: "Adopted" },
    /epoch\s*2\s*>\s*1/,
    "adopt it",
  ],
  [
    "a weight of 0",
    "servers 1-3; group 1-3; weight 3 0; at 0s start 1 3",
    { field: "Weight" },
    /weight\s*0/,
    "put it in recvset",
  ],
  [
    "an old round",
    "servers 1-5; at 0s start 1-3; at 1s crash 2 3; at 2s start 2",
    { reason: "OldRound" },
    /round\s*1\s*<\s*2/,
    "round is over",
  ],
] as const) {
  test(`${name} is marked when it decides`, async ({ page }) => {
    const why = await openPanel(page, "why", text, 3);
    await selectFirst(page, { kind: "Verdict", ...verdict });
    await expect(why.locator(".decides")).toHaveText(decides);
    await expect(why.locator(".code [aria-current=step]")).toContainText(branch);
  });
}

test("a vote is followed back through the server that passed it on", async ({ page }) => {
  const why = await openPanel(page, "why", "servers 1-3; at 0s cut 1 3; at 0s start 1-3", 0.1);
  await why.getByRole("button", { name: "1", exact: true }).click();
  const links = why.getByRole("list", { name: "Where server 1’s vote came from" }).getByRole("button");
  const story = [
    /Server 3 proposes itself, in round 1/,
    /3 tells 2, which adopts it: higher id/,
    /2 tells 1, which adopts/,
  ];
  await expect(links).toHaveText(story);

  await links.first().press("Enter");
  await expect(why.locator(".lead")).toContainText("Server 3");
  expect(await timeOf(page)).toBe(0);
  await expect(links).toHaveText(story);
});

test("a latecomer's vote leads through the leader's election", async ({ page }) => {
  const why = await openPanel(page, "why", "servers 1-3; at 0s start 1 2; at 1s start 3", 2);
  await why.getByRole("button", { name: "3", exact: true }).click();
  const links = why.locator(".chain button");
  await expect(links.first()).toContainText("Server 2 proposes itself");
  await expect(links.nth(-2)).toContainText("sees a quorum for it");
  await expect(links.last()).toContainText(/tells 3/);
});

test("an arrival leads to its verdict, and the arrows go from decision to decision", async ({ page }) => {
  const why = await openPanel(page, "why", puzzle, 2);
  await selectFirst(page, { kind: "Arrived", message: "Notification", server: 0, peer: 3 });
  await expect(why.getByRole("columnheader", { name: "Vote from 4" })).toBeVisible();
  await selectFirst(page, { kind: "Arrived", message: "LeaderInfo" });
  await expect(why.locator(".method")).toContainText("Learner.registerWithLeader");

  await seek(page, 0.5);
  await why.getByRole("button", { name: "Next decision" }).click();
  await expect(why.locator(".code [aria-current=step]")).toContainText("vote for myself");
  await why.getByRole("button", { name: "Next decision" }).click();
  await expect(why.locator(".lead")).toContainText("counts its own vote");
  await why.getByRole("button", { name: "Previous decision" }).click();
  await expect(why.locator(".code [aria-current=step]")).toContainText("vote for myself");
});
