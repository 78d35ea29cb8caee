import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, parse, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const web = fileURLToPath(new URL("..", import.meta.url));
export const root = join(web, "..");
export const cache = join(root, ".cache", "web");

/** Lists the files below a folder of web/, which need not exist, with forward slashes. */
export function filesUnder(/** @type {string} */ folder) {
  const path = join(web, folder);
  if (!existsSync(path)) return [];
  return readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter((file) => statSync(join(path, file)).isFile())
    .map((file) => file.replaceAll(sep, "/"))
    .sort();
}

/** Names the folders in `parent` that hold `file`. */
export function foldersWith(/** @type {string} */ parent, /** @type {string} */ file) {
  return readdirSync(join(web, parent)).filter((name) => existsSync(join(web, parent, name, file)));
}

export function write(/** @type {string} */ path, /** @type {string | Uint8Array} */ content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

export function generate(/** @type {string} */ name, /** @type {string} */ source) {
  write(join(web, "src/generated", name), source);
}

export function digest(/** @type {Uint8Array} */ bytes) {
  return createHash("sha256").update(bytes).digest("hex");
}

export function hashedName(/** @type {string} */ file, /** @type {Uint8Array} */ bytes) {
  const { name, ext } = parse(file);
  return `${name}-${digest(bytes).slice(0, 8).toUpperCase()}${ext}`;
}
