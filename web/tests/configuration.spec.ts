import { readFileSync } from "node:fs";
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

const sample = (name: string) =>
  readFileSync(new URL(`../../fle/zkconfig/testdata/configs/${name}`, import.meta.url), "utf8");
const report = (page: Page) => page.locator("fle-report");
const scenario = (page: Page) => playground(page).evaluate((element: FlePlayground) => element.host.text);

async function begin(page: Page): Promise<void> {
  await openScenario(page, "servers 1-5");
}

async function drop(page: Page, ...files: [name: string, text: string][]): Promise<void> {
  await page.evaluate((given) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of given) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

test("a dropped zoo.cfg opens with its report, and goes nowhere", async ({ page, context }) => {
  const requests: string[] = [];
  context.on("request", (request) => requests.push(`${request.method()} ${request.url()} ${request.postData() ?? ""}`));
  page.on("websocket", (socket) => requests.push(`SOCKET ${socket.url()}`));
  await begin(page);
  expect(requests.join("\n")).not.toContain("importer");

  await drop(page, ["zoo.cfg", `${sample("three-sites.cfg")}ssl.keyStore.password=hunter2\n`]);
  await expect(report(page)).toContainText("can start and elect");
  await expect(report(page)).toContainText("Survives 1 failure");
  await expect(report(page)).toContainText(/crashes: about 0\.\d+ s/);
  expect(await scenario(page)).toContain("name 7 arbiter.example.com");
  await expectAccessible(page);

  await report(page)
    .getByRole("button", { name: /^1 \+ 7/ })
    .click();
  await expect.poll(() => scenario(page)).toContain("crash 1 7");
  await expect(server(page, 7, "DOWN")).toBeVisible();
  expect(`${await scenario(page)} ${page.url()}`).not.toContain("hunter2");
  expect(requests.join("\n")).toContain("importer");
  expect(requests.filter((each) => !each.startsWith("GET ") || /hunter2|example\.com|\?/.test(each))).toEqual([]);
});

test("a pasted Compose file has findings that name their lines and can be shown", async ({ page }) => {
  await begin(page);
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, sample("duplicate-id.yml"));
  const duplicate = report(page).getByRole("listitem").filter({ hasText: "zk-b and zk-c both have id 2" });
  await expect(duplicate).toContainText("line 15");
  await expect(duplicate.locator("pre")).toHaveText("ZOO_MY_ID: 2");
  await duplicate.getByRole("button").click();
  await expect.poll(() => scenario(page)).toMatch(/start 1[ -]2\n/);
  await expect(server(page, 3)).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "中文" }).click();
  await expect(report(page)).toContainText("zk-b 和 zk-c 的 id 都是 2");
});

test("files of one name are compared, and their text stays text", async ({ page }) => {
  const text = sample("four-voters.cfg");
  await begin(page);
  await drop(page, ["zoo.cfg", text], ["zoo.cfg", text.replace("server.4=zk4", "server.5=<img/src=x>")]);
  await expect(report(page)).toContainText("(2)/zoo.cfg does not list server 4");
  await expect(report(page)).toContainText('"<img/src=x>" in server.5');
  await expect(report(page).locator("img")).toHaveCount(0);
});

test("a missing file is named, and can be added", async ({ page }) => {
  await begin(page);
  await drop(page, ["zoo.cfg", "initLimit=5\nsyncLimit=2\ndataDir=/data\ndynamicConfigFile=/conf/zoo.cfg.dynamic\n"]);
  await expect(report(page)).toContainText("refers to zoo.cfg.dynamic");
  expect(await scenario(page)).toBe("servers 1-5");
  const chooser = page.waitForEvent("filechooser");
  await report(page).getByRole("button", { name: "Add files" }).click();
  const buffer = Buffer.from([1, 2, 3].map((id) => `server.${id}=zk${id}:2888:3888;2181\n`).join(""));
  await (await chooser).setFiles({ name: "zoo.cfg.dynamic", mimeType: "text/plain", buffer });
  await expect(report(page)).toContainText("No findings");
});

test("a file that is no configuration says what was expected", async ({ page }) => {
  await begin(page);
  await drop(page, ["shopping.txt", "milk\neggs\n"]);
  await expect(page.getByText("Could not read shopping.txt. Expected a zoo.cfg").first()).toBeVisible();
});

test("an exported configuration opens as the same ensemble", async ({ page }) => {
  await openScenario(page, "servers 1-3 9\nobservers 12\ngroup 1-3\ngroup 9\nweight 2 4\nset syncLimit=7");
  const ensemble = () =>
    playground(page).evaluate(({ host: { setup } }: FlePlayground) => [
      setup.syncLimit,
      setup.members.map(({ name: _, ...member }) => member),
    ]);
  const before = await ensemble();
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("button", { name: "Export configuration" }).click();
  const files: [string, string][] = [];
  for (const name of ["compose.yaml", "zoo.cfg"]) {
    const downloading = page.waitForEvent("download");
    await page.getByRole("button", { name: `Download ${name}` }).click();
    const download = await downloading;
    files.push([download.suggestedFilename(), readFileSync(await download.path(), "utf8")]);
  }
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  for (const file of files) {
    await drop(page, file);
    await expect(report(page)).toContainText(file[0]);
    expect(await scenario(page)).toContain("name 12 zk12");
    expect(await ensemble()).toEqual(before);
  }
});

test("logs that come with a configuration are replayed under its host names", async ({ page }) => {
  const logs = [1, 2, 3].map((id) => `zoo${id}.log.gz`);
  const file = (name: string, buffer: Buffer) => ({ name, buffer, mimeType: "application/octet-stream" });
  await begin(page);
  await page
    .locator("fle-header input[type=file]")
    .setInputFiles([
      file("compose.yaml", Buffer.from(sample("self-as-any-address.yml"))),
      ...logs.map((name) =>
        file(name, readFileSync(new URL(`../../fle/replay/testdata/leader-crash/${name}`, import.meta.url))),
      ),
    ]);
  await expect.poll(() => playground(page).evaluate((element: FlePlayground) => element.host.source)).toBe("recording");
  await expect(server(page, 3)).toHaveAccessibleName(/gamma/);
  await page.getByRole("button", { name: "Config check" }).click();
  await expect(report(page)).toContainText("No findings");
});
