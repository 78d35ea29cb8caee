import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { join as joinPath } from "node:path";
import { expect, server } from "./fixtures/index.ts";
import { freePort, startFleplay } from "./fixtures/processes.mjs";
import { checkout, run, test } from "./ship/commands.ts";
import { button, createRoom, join, lock, realTime, roomSeconds, threeTabs } from "./workshop/room.ts";

test.use({ ignoreHTTPSErrors: true });

test("the manual's nginx configuration spreads rooms over two processes, under a sub-path and TLS", async ({
  page,
  folder,
}) => {
  const [front, ...backs] = [await freePort(), await freePort(), await freePort()];
  const url = `https://127.0.0.1:${front}/fleplay/`;
  const manual = await readFile(joinPath(checkout, "docs/hosting.md"), "utf8");
  const site = (/```nginx\n(.*?)```/s.exec(manual)?.[1] ?? "")
    .replace(/:808([12])/g, (_, number) => `:${backs[number - 1]}`)
    .replace("443", `127.0.0.1:${front}`)
    .replaceAll("/etc/ssl", folder);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((name) => `${name}_temp_path ${name};`)
    .join(" ");
  const logging = "log_format rooms '$upstream_addr $uri'; access_log access.log rooms;";
  const config = `daemon off; master_process off; pid nginx.pid; events {} http { ${temporary} ${logging} ${site} }`;
  await writeFile(joinPath(folder, "nginx.conf"), config);
  await run(
    folder,
    "openssl",
    ..."req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout example.com.key -out example.com.crt".split(" "),
  );

  const sites = await Promise.all(backs.map((port) => startFleplay(["workshop", "--public-url", url], port)));
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  try {
    await once(nginx, "spawn");
    await expect
      .poll(() =>
        page.request.get(`${url}healthz`).then(
          (reply) => reply.ok(),
          () => false,
        ),
      )
      .toBe(true);
    const { link, tabs } = await threeTabs(page, `${url}workshop`);
    expect(link).toContain(`${url}workshop?room=`);
    await tabs[2].close({ runBeforeUnload: true });
    await expect(tabs[0].locator(".identity")).toContainText("epoch 2");

    // A socket is logged when it closes. Each new room closes the last one's.
    const processes = async () => {
      await createRoom(page, { url: `${url}workshop`, slow: true });
      return new Set((await readFile(joinPath(folder, "access.log"), "utf8")).match(/^\S+(?= \S+\/rooms\/)/gm)).size;
    };
    await expect.poll(processes, { intervals: [0], timeout: 120_000 }).toBe(2);
  } finally {
    nginx.kill();
    await Promise.all(sites.map((each) => each.stop()));
  }
});

test("twenty of thirty real tabs go to sleep, the leader among them, and no election follows", async ({
  page,
  context,
}) => {
  const tabs = await join(context, await createRoom(page, { lobby: true }), 30);
  await button(page, "Start").click();
  const state = (tab: (typeof tabs)[0]) =>
    expect(tab.locator(".identity")).toContainText(/(LEADING|FOLLOWING 30)\s*epoch 1 .* round 1/, { timeout: 120_000 });
  for (const tab of tabs) await state(tab);
  await realTime(page);
  // The first to come has the highest id.
  const wakers = await Promise.all(tabs.slice(0, 20).map(lock));
  const away = page.getByRole("region", { name: "Roster" }).getByText("away");
  await expect(away).toHaveCount(20);
  await roomSeconds(page, 25);
  await Promise.all(wakers.map((wake) => wake()));
  await expect(away).toHaveCount(0);
  await expect(server(page, 30, "LEADING")).toBeVisible();
  for (const tab of tabs) await state(tab);
});
