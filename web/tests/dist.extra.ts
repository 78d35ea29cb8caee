import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import project from "../package.json" with { type: "json" };
import { expect, server } from "./fixtures/index.ts";
import { checkout, run, test, writeFiles } from "./ship/commands.ts";

const release = `fleplay-${project.version}`;
const inEveryPackage = [/^lit \d/m, /^github.com\/hack-pad\/safejs v/m, /^Go go1/m, /Mozilla Public License/];

async function expectNotices(folder: string, names: RegExp[]): Promise<void> {
  const notices = await readFile(join(folder, "THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of names) expect(notices).toMatch(name);
}

test("make dist packs a program for each system, with notices", async ({ page, folder, start }) => {
  const native = (await run(folder, "go", "env", "GOHOSTOS", "GOHOSTARCH")).replace("\n", "/");
  const platforms = [...new Set([native, "linux/amd64", "darwin/arm64", "windows/amd64"])];
  await run(checkout, "make", "dist", `DIST=${folder}`, `PLATFORMS=${platforms.join(" ")}`);
  await run(folder, "sha256sum", "--check", "SHA256SUMS");

  const unpacked = (platform: string) => join(folder, `${release}-${platform.replace("/", "-")}`);
  for (const platform of platforms) {
    const [os, arch] = platform.split("/");
    if (os === "windows") await run(folder, "unzip", `${unpacked(platform)}.zip`);
    else await run(folder, "tar", "-xzf", `${unpacked(platform)}.tar.gz`);
    const built = await run(unpacked(platform), "go", "version", "-m", os === "windows" ? "fleplay.exe" : "fleplay");
    expect(built).toContain(`GOOS=${os}`);
    expect(built).toContain(`GOARCH=${arch}`);
    const linked = [...built.matchAll(/^\tdep\t(\S+)\t(\S+)/gm)].map(([, path]) => new RegExp(`^${path} v`, "m"));
    expect(linked.length).toBeGreaterThan(0);
    await expectNotices(unpacked(platform), [...inEveryPackage, ...linked]);
  }

  const fleplay = join(unpacked(native), "fleplay");
  expect(await run(folder, fleplay, "version")).toContain(`v${project.version}`);
  await page.goto(await start({ cwd: folder, env: { PATH: "" } }, fleplay, "--addr", "127.0.0.1:0"));
  await expect(server(page, 5, "LEADING")).toBeVisible();
});

test("the npm tarball elects a leader in a fresh Vite site, built and in development", async ({
  page,
  folder,
  start,
}) => {
  await run(checkout, "make", "dist", `DIST=${folder}`, "PLATFORMS=");
  const site = join(folder, "site");
  await writeFiles(site, {
    "package.json": JSON.stringify({ private: true, type: "module" }),
    "tsconfig.json": JSON.stringify({
      compilerOptions: { strict: true, noEmit: true, module: "preserve" },
      files: ["main.ts"],
    }),
    "index.html": `<!doctype html><title>A site</title><script type="module" src="./main.ts"></script>
      <fle-playground>servers 1-3; at 0s start 1 2 3</fle-playground>`,
    "main.ts": `import "fleplay";
      const playground = document.querySelector("fle-playground")!;
      playground.addEventListener("fle-leader-elected", ({ detail }) => { document.title = "Leader " + detail.leader.toFixed(); });
      // @ts-expect-error: this proves that the element is typed
      export const wrong = () => playground.seek({});`,
  });
  await run(site, "npm", "install", "--no-audit", "vite@8", join(folder, `${release}.tgz`));
  await expectNotices(join(site, "node_modules/fleplay"), inEveryPackage);
  await run(site, join(checkout, "web/node_modules/.bin/tsc"));
  const vite = join(site, "node_modules/.bin/vite");
  await run(site, vite, "build", "--base=/blog/");
  expect(await readdir(join(site, "dist/assets"))).toContainEqual(expect.stringMatching(/^engine-.*\.wasm$/));

  for (const mode of ["preview", "dev"]) {
    await page.goto(await start(site, vite, mode, "--base=/blog/", "--host=127.0.0.1", "--port=0"));
    await expect(server(page, 3, "LEADING")).toBeVisible();
    await expect(page).toHaveTitle("Leader 3");
  }
});
