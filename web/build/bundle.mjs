import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build, transform } from "esbuild";
import { web } from "./files.mjs";
import { runtimeScript } from "./go.mjs";

/** @type {import("esbuild").BuildOptions} */
const common = {
  absWorkingDir: web,
  bundle: true,
  minify: true,
  write: false,
  target: "es2022",
  charset: "utf8",
  legalComments: "none",
  alias: { "go-runtime": runtimeScript() },
};

/**
 * esbuild makes a chunk for each set of importers. With every feature importing the whole element, which is loaded by
 * then anyway, the element stays in few chunks, and those compress far better than many small ones.
 */
const importElement = `\nimport ${JSON.stringify(join(web, "src/element/playground.ts"))};`;
const inFeature = /[\\/]src[\\/]features[\\/][^\\/]+[\\/]/;

/** Adds that import, and minifies css`…` templates that have no holes. @type {import("esbuild").Plugin} */
const prepareSources = {
  name: "prepare-sources",
  setup(plugin) {
    plugin.onLoad({ filter: /[\\/]src[\\/].*\.ts$/ }, async ({ path }) => {
      const pieces = (await readFile(path, "utf8")).split(/(?<=\bcss`)([^`$\\]*)(?=`)/);
      // The targets make esbuild flatten nested rules for browsers that cannot read them.
      const options = {
        loader: /** @type {const} */ ("css"),
        minify: true,
        charset: /** @type {const} */ ("utf8"),
        target: ["safari17"],
      };
      for (let i = 1; i < pieces.length; i += 2) pieces[i] = (await transform(pieces[i], options)).code.trim();
      return { contents: pieces.join("") + (inFeature.test(path) ? importElement : ""), loader: "ts" };
    });
  },
};

/** The worker is one classic script, so that a worker made on another origin can load it with importScripts. */
export async function bundleWorker() {
  const { outputFiles } = await build({
    ...common,
    entryPoints: ["src/engine/worker.ts"],
    format: "iife",
  });
  return outputFiles[0].contents;
}

/**
 * Adds the bundles to the site, and says for each entry point what a page must load.
 * @param {import("./site.mjs").Site} site
 * @param {Record<string, string>} entryPoints
 * @returns {Promise<Record<string, { script: string, chunks: string[], style?: string }>>}
 */
export async function bundleSite(site, entryPoints) {
  const { outputFiles, metafile } = await build({
    ...common,
    entryPoints,
    format: "esm",
    splitting: true,
    metafile: true,
    outdir: "dist/assets",
    entryNames: "[name]-[hash]",
    chunkNames: "c-[hash]",
    loader: { ".fle": "text" },
    plugins: [prepareSources],
  });
  const inSite = (/** @type {string} */ path) => `assets/${basename(path)}`;
  for (const file of outputFiles) site.set(inSite(file.path), file.contents);
  const outputs = Object.entries(metafile.outputs);
  return Object.fromEntries(
    Object.entries(entryPoints).map(([name, source]) => {
      const [path, { imports, cssBundle }] = outputs.find(([, output]) => output.entryPoint === source);
      const chunks = imports.filter(({ kind }) => kind === "import-statement").map((chunk) => inSite(chunk.path));
      return [name, { script: inSite(path), chunks, style: cssBundle && inSite(cssBundle) }];
    }),
  );
}
