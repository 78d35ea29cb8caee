import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Converter } from "opencc-js/cn2t";
import { filesUnder, generate, web } from "./files.mjs";

/** @typedef {Record<string, string>} Entries Texts by full key, such as "why.title". */

/** @returns {[string, string][]} */
function flatten(/** @type {unknown} */ value, /** @type {string} */ key) {
  if (typeof value === "string") return [[key, value]];
  return Object.entries(Object(value)).flatMap(([name, inner]) => flatten(inner, `${key}.${name}`));
}

/** @returns {Record<string, Entries>} */
function readSections(/** @type {string} */ language) {
  const files = filesUnder(`locales/${language}`).filter((file) => file.endsWith(".json"));
  return Object.fromEntries(
    files.map((file) => {
      const section = basename(file, ".json");
      const content = JSON.parse(readFileSync(join(web, "locales", language, file), "utf8"));
      return [section, Object.fromEntries(flatten(content, section))];
    }),
  );
}

/**
 * Lists what is missing: from either language, or from both while a source names it.
 * @param {Entries} english
 * @param {Entries} chinese
 * @param {Record<string, string>} sources
 */
export function findGaps(english, chinese, sources) {
  const gaps = [];
  for (const key of new Set([...Object.keys(english), ...Object.keys(chinese)])) {
    if (!english[key]) gaps.push(`en lacks ${key}`);
    // Chinese has no singular.
    else if (!chinese[key] && !(key.endsWith(".one") && chinese[key.replace(/one$/, "other")]))
      gaps.push(`zh-Hans lacks ${key}`);
  }
  for (const [file, source] of Object.entries(sources)) {
    for (const [, key] of source.matchAll(/\bt\(\s*"([^"]+)"/g)) {
      if (!english[key] && !english[`${key}.other`]) gaps.push(`${file} uses ${key}, which no catalogue has`);
    }
  }
  return gaps;
}

/** Writes a module for each language, which holds the "core" section and loads the others. */
export function generateCatalogues() {
  const english = readSections("en");
  const simplified = readSections("zh-Hans");
  const files = filesUnder("src").filter((file) => file.endsWith(".ts") && !file.startsWith("generated/"));
  const sources = Object.fromEntries(files.map((file) => [file, readFileSync(join(web, "src", file), "utf8")]));
  const merged = (/** @type {Record<string, Entries>} */ sections) => Object.assign({}, ...Object.values(sections));
  const gaps = findGaps(merged(english), merged(simplified), sources);
  if (gaps.length > 0) throw new Error(`The catalogues are incomplete:\n  ${gaps.join("\n  ")}`);

  const traditional = JSON.parse(Converter({ from: "cn", to: "twp" })(JSON.stringify(simplified)));
  for (const [language, { core, ...others }] of Object.entries({
    en: english,
    "zh-Hans": simplified,
    "zh-Hant": traditional,
  })) {
    const loaders = Object.entries(others).map(([section, entries]) => {
      generate(`locales/${language}/${section}.ts`, `export default ${JSON.stringify(entries)};\n`);
      return `"${section}": () => import("./${language}/${section}.ts"),`;
    });
    generate(
      `locales/${language}.ts`,
      `export const core = ${JSON.stringify(core)};\nexport const sections = {\n${loaders.join("\n")}\n};\n`,
    );
  }
}
