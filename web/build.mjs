// Builds the whole site into dist/. With --quick, it writes no .br and .gz siblings.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { bundleSite, bundleWorker } from "./build/bundle.mjs";
import { generateCatalogues } from "./build/catalogues.mjs";
import { filesUnder, foldersWith, generate, hashedName, web } from "./build/files.mjs";
import { buildModules, eventNames } from "./build/go.mjs";
import { compress, writeSite } from "./build/site.mjs";

const { values: flags } = parseArgs({ options: { quick: { type: "boolean" } } });

/** @type {import("./build/site.mjs").Site} */
const site = new Map();

/** Adds a file that scripts fetch, and returns the expression for its URL, in the form that other bundlers follow. */
function addAsset(/** @type {string} */ name, /** @type {Uint8Array} */ bytes) {
  const file = hashedName(name, bytes);
  site.set(`assets/${file}`, bytes);
  return `new URL("./${file}", import.meta.url)`;
}

generate("names.ts", eventNames());
generateCatalogues();

const features = foldersWith("src/features", "index.ts").map(
  (name) => `"${name}": () => import("../features/${name}/index.ts"),`,
);
generate(
  "features.ts",
  `export const features: Partial<Record<string, () => Promise<unknown>>> = {\n${features.join("\n")}\n};\n`,
);

const modules = buildModules().map(({ name, bytes }) => `"${name}": ${addAsset(`${name}.wasm`, bytes)},`);
generate(
  "assets.ts",
  `export const workerUrl = ${addAsset("worker.js", await bundleWorker())};
export const moduleUrls: Record<string, URL> = {\n${modules.join("\n")}\n};\n`,
);

const pages = filesUnder("pages")
  .filter((file) => file.endsWith(".html"))
  .map((file) => basename(file, ".html"));
const scripted = pages.filter((page) => existsSync(join(web, "src", page, "main.ts")));
const entries = await bundleSite(site, {
  element: "src/fle-playground.ts",
  ...Object.fromEntries(scripted.map((page) => [page, `src/${page}/main.ts`])),
});

// Naming every chunk here lets the browser fetch them side by side.
const imports = entries.element.chunks.map((chunk) => `import"./${chunk}";`).join("");
site.set("fle-playground.js", Buffer.from(`${imports}export*from"./${entries.element.script}";\n`));
site.set("fle-playground.d.ts", readFileSync(join(web, "src/element/api.d.ts")));

for (const file of filesUnder("pages")) site.set(file, readFileSync(join(web, "pages", file)));
for (const page of scripted) {
  const { script, chunks, style } = entries[page];
  const tags = [
    style ? `<link rel="stylesheet" href="./${style}">` : "",
    `<script type="module" src="./${script}"></script>`,
    ...chunks.map((chunk) => `<link rel="modulepreload" href="./${chunk}">`),
  ];
  const html = String(site.get(`${page}.html`));
  if (!html.includes("</head>")) throw new Error(`pages/${page}.html needs a </head>, to put its script before`);
  site.set(`${page}.html`, Buffer.from(html.replace("</head>", `${tags.join("")}\n</head>`)));
}

if (!flags.quick) await compress(site);
writeSite(site);
