import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, type FlePlayground, playground, server, test } from "./fixtures/index.ts";

interface Dropped {
  name: string;
  buffer: Buffer;
}

function sample(name: string): Dropped[] {
  const folder = new URL(`../../fle/replay/testdata/${name}/`, import.meta.url);
  return readdirSync(folder).map((file) => ({ name: file, buffer: readFileSync(new URL(file, folder)) }));
}

async function drop(page: Page, files: Dropped[]): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const { name, bytes } of files)
        transfer.items.add(new File([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))], name));
      return transfer;
    },
    files.map(({ name, buffer }) => ({ name, bytes: buffer.toString("base64") })),
  );
  await playground(page).dispatchEvent("drop", { dataTransfer });
}

async function open(page: Page, files: Dropped[], url = "./"): Promise<void> {
  await page.goto(url);
  await expect.poll(() => playground(page).evaluate(({ host }: FlePlayground) => host?.source)).toBe("simulation");
  await drop(page, files);
}

test("logs become a story, whose lines lead to the stage and to the log", async ({ page }) => {
  await open(page, sample("leader-cut-off"));
  await expect(page.getByText("Leaders: 2 (epoch 1) → 3 (epoch 2)")).toBeVisible();
  const twoLeaders = page.locator(".moment", { hasText: "both say LEADING for 785 ms" });
  await twoLeaders.getByRole("button", { name: "18:35:06.013" }).click();
  await expect(server(page, 2, "LEADING")).toBeVisible();
  await expect(server(page, 3, "LEADING")).toBeVisible();
  await expectAccessible(page);

  await twoLeaders.getByRole("button", { name: "zoo3.log.gz:152" }).click();
  await expect(page.locator("fle-log").getByRole("option", { name: /3 LEADING$/, selected: true })).toBeInViewport();
  await expect(page.locator(".whole")).toContainText("2027-01-04 18:35:06,013 [myid:3]");
});

test("a replay outlives a reload", async ({ page }) => {
  await open(page, sample("leader-crash"));
  await page.getByText("Leaders:").waitFor();
  await page.reload();
  await page.getByRole("button", { name: "zoo1.log.gz:246" }).click();
  await expect(page.locator(".whole")).toContainText("2027-01-04 18:34:44,204");
});

test("an event leads to its line", async ({ page }) => {
  await open(page, sample("leader-crash"));
  await page.getByText("Leaders:").waitFor();
  const line = await playground(page).evaluate(async ({ host }: FlePlayground) => {
    let seq = 0;
    while (host.store.kindOf(seq) !== "Sent") seq++;
    host.select({ event: seq });
    await host.open("log");
    return host.store.get(seq).line;
  });
  await expect(page.locator(".whole")).toContainText(new RegExp(`log.gz:${line}.*Notification: my state`));
});

test("What if? turns a moment into a simulation, and says what it assumed", async ({ page }) => {
  await open(page, sample("leader-crash"));
  await page.getByRole("button", { name: "18:34:41.027" }).click();
  await page.getByRole("button", { name: "What if?" }).click();
  await expect(page.getByText("Writes are not logged")).toBeVisible();
  await playground(page).evaluate(async ({ host }: FlePlayground) => {
    await host.act("crash 2");
    await host.seek(2e6);
  });
  await expect(server(page, 3, "LEADING")).toBeVisible();
  await page.getByRole("button", { name: "Back to the logs" }).click();
  await expect(server(page, 2, "LEADING")).toBeVisible();
  await expect(page.getByText("Leaders:")).toBeVisible();
});

test("a configuration dropped with the logs gives the groups", async ({ page }) => {
  const servers = [1, 2, 3, 4, 5].map((id) => `server.${id}=zoo${id}:2888:3888\n`).join("");
  const config = `dataDir=/d\ntickTime=2000\ninitLimit=10\nsyncLimit=5\n${servers}group.1=1:2:3\ngroup.2=4\ngroup.3=5\n`;
  await open(page, [...sample("agreement-without-quorum"), { name: "zoo.cfg", buffer: Buffer.from(config) }]);
  await expect(page.getByText("carried 1 of the 2 groups needed").first()).toBeVisible();
});

test("on a static host, the reader loads only when given a file, and no request carries it", async ({
  page,
  context,
  cdn,
}) => {
  const requests: string[] = [];
  context.on("request", (request) => requests.push(`${request.method()} ${request.url()} ${request.postData() ?? ""}`));
  page.on("websocket", (socket) => requests.push(socket.url()));
  await page.goto(`${cdn.url}fleplay/`);
  await server(page, 1).waitFor();
  expect(requests.filter((request) => /\/logs[-.][^/]*wasm/.test(request))).toEqual([]);

  const secret = (buffer: Buffer): Buffer => Buffer.from(String(gunzipSync(buffer)).replaceAll("zoo", "secret"));
  await drop(
    page,
    sample("leader-crash").map(({ buffer }) => ({ name: "secret.log", buffer: secret(buffer) })),
  );
  await expect(page.getByText("Leaders: 2 (epoch 1) → 3 (epoch 2)")).toBeVisible();
  await page
    .getByRole("button", { name: /^secret.log \(3\)/ })
    .first()
    .click();
  await expect(page.locator(".whole")).toContainText("[myid:3]");
  expect(requests.some((request) => /\/logs[-.][^/]*wasm/.test(request))).toBe(true);
  const asset = new RegExp(`^GET ${cdn.url}fleplay/[\\w./-]* $`);
  expect(requests.filter((request) => !asset.test(request) || request.includes("secret"))).toEqual([]);
});

test("a log with no election says so, and an unreadable line is shown as text", async ({ page }) => {
  const text = "2027-01-04 18:34:38,003 [myid:1] - INFO  [main:X@1] - Notification: my state:<img src=x>\n";
  await open(page, [{ name: "zookeeper.log", buffer: Buffer.from(text) }]);
  await expect(page.getByRole("alert").getByText("There is no election in these logs.")).toBeVisible();
  await expect(page.locator("fle-replay li li")).toContainText(/zookeeper.log:1 .*<img src=x>/);
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN", colorScheme: "dark", viewport: { width: 360, height: 740 } });

  test("the story is worded by the page", async ({ page }) => {
    await open(page, sample("quorum-lost"));
    await expect(page.getByText("Leader 2 退位")).toBeVisible();
    await expectAccessible(page);
  });
});
