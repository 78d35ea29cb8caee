import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import { cache, digest, filesUnder, web, write } from "./files.mjs";

/** @typedef {Map<string, Uint8Array>} Site The site's files, by path. */

/** @type {Record<string, (bytes: Uint8Array) => Promise<Uint8Array>>} */
const encoders = {
  br: (bytes) => promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_LGWIN]: 24 } }),
  gz: (bytes) => promisify(gzip)(bytes, { level: 9 }),
};

/** Compresses once for each content: Brotli takes many seconds over a WebAssembly module. */
export async function compressed(/** @type {Uint8Array} */ bytes, /** @type {string} */ suffix) {
  const kept = join(cache, `${digest(bytes)}.${suffix}`);
  if (!existsSync(kept)) {
    write(`${kept}.part`, await encoders[suffix](bytes));
    renameSync(`${kept}.part`, kept);
  }
  return readFileSync(kept);
}

/** Gives each file the siblings that make it smaller. */
export async function compress(/** @type {Site} */ site) {
  const jobs = [...site].flatMap(([path, bytes]) =>
    Object.keys(encoders).map(async (suffix) => {
      const smaller = await compressed(bytes, suffix);
      if (smaller.length < bytes.length * 0.9) site.set(`${path}.${suffix}`, smaller);
    }),
  );
  await Promise.all(jobs);
}

export function writeSite(/** @type {Site} */ site) {
  for (const file of filesUnder("dist")) {
    if (file !== ".gitkeep" && !site.has(file)) rmSync(join(web, "dist", file));
  }
  for (const [path, bytes] of site) write(join(web, "dist", path), bytes);
}
