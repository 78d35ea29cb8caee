// The engine against an empty Go program, and what an embed loads besides it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { filesUnder, web } from "../build/files.mjs";
import { buildWasm } from "../build/go.mjs";
import { compressed } from "../build/site.mjs";
import { inBrowser, post, report } from "./harness.mjs";

const kilobytes = async (/** @type {Uint8Array} */ bytes) => (await compressed(bytes, "br")).length / 1000;
const built = (/** @type {string} */ path) => kilobytes(readFileSync(join(web, "dist", path)));

const engine = await built(filesUnder("dist").find((file) => /engine-\w+\.wasm$/.test(file)));
const empty = await kilobytes(buildWasm("empty", "./web/bench/testdata/empty"));
report("Engine after Brotli", engine, "KB");
report("Engine against an empty Go program", engine / empty, "×", "at most 1.6");

for (const language of ["en", "zh-Hans"]) {
  const embed = `<fle-playground lang="${language}">servers 1-3; at 0s start 1-3</fle-playground>`;
  const paths = await inBrowser(
    async ({ page, url }) => {
      const loaded = new Set();
      page.context().on("request", (request) => loaded.add(new URL(request.url()).pathname));
      await page.goto(`${url}post.html`);
      await page.waitForFunction(() => document.querySelector("fle-playground").time > 0);
      return [...loaded].filter((path) => path.endsWith(".js"));
    },
    { "/post.html": post(embed) },
  );
  const sizes = await Promise.all(paths.map(built));
  report(
    `An embed in ${language}, without the engine (${paths.length} files)`,
    sizes.reduce((sum, size) => sum + size),
    "KB",
    "at most 45",
  );
}
