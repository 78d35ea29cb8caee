import { cp, readdir } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, server } from "./fixtures/index.ts";
import { checkout, run, test } from "./ship/commands.ts";

const module = "github.com/fleplay/fleplay";

/** Commits the working tree, less what git ignores, to a new repository, and gives the commit. */
async function fork(repository: string): Promise<string> {
  const listed = async (...which: string[]) => (await run(checkout, "git", "ls-files", "-z", ...which)).split("\0");
  const deleted = await listed("--deleted");
  for (const file of await listed("--cached", "--others", "--exclude-standard")) {
    if (!deleted.includes(file)) await cp(join(checkout, file), join(repository, file));
  }
  await run(repository, "git", "init");
  await run(repository, "git", "add", "--all");
  await run(
    repository,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "--no-gpg-sign",
    "-m",
    "Fork",
  );
  return run(repository, "git", "rev-parse", "HEAD");
}

test("make install gives a program that needs nothing else", async ({ page, folder, start }) => {
  await run({ cwd: checkout, env: { GOBIN: folder } }, "make", "install");
  await page.goto(await start({ cwd: folder, env: { PATH: "" } }, join(folder, "fleplay"), "--addr", "127.0.0.1:0"));
  await expect(server(page, 5, "LEADING")).toBeVisible();
});

test("go install from a git URL builds the page on first start, once", async ({ page, folder, start }) => {
  const repository = join(folder, "fork");
  const revision = await fork(repository);
  const [GOCACHE, modules, proxy] = (await run(folder, "go", "env", "GOCACHE", "GOMODCACHE", "GOPROXY")).split("\n");
  const user = {
    GOCACHE,
    GOMODCACHE: join(folder, "modules"),
    GOPROXY: `${pathToFileURL(join(modules, "cache/download"))},${proxy}`,
    XDG_CACHE_HOME: join(folder, "cache"),
  };
  const fromFork = {
    GOBIN: folder,
    GOPRIVATE: module,
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.${pathToFileURL(repository)}.insteadOf`,
    GIT_CONFIG_VALUE_0: `https://${module}`,
  };
  const fleplay = join(folder, "fleplay");
  const withoutTools = { cwd: folder, env: { ...user, PATH: "" } };
  try {
    await run({ cwd: folder, env: { ...user, ...fromFork } }, "go", "install", `${module}/cmd/fleplay@${revision}`);
    expect(await run(withoutTools, fleplay, "version")).toContain(revision.slice(0, 12));
    await expect(run(withoutTools, fleplay, "export", "site")).rejects.toThrow("not on the PATH: go, make, node, npm");

    await page.goto(await start({ cwd: folder, env: user }, fleplay, "--addr", "127.0.0.1:0"));
    await expect(server(page, 5, "LEADING")).toBeVisible();

    await run(withoutTools, fleplay, "export", "site");
    expect(await readdir(join(folder, "site"))).toEqual(expect.arrayContaining(["index.html", "fle-playground.js"]));
  } finally {
    // Go makes its module cache read-only.
    await run({ cwd: folder, env: user }, "go", "clean", "-modcache");
  }
});
