const units: Record<string, number> = { ms: 1e3, s: 1e6, m: 60e6 };

/** Reads seconds, or a time with its unit such as "250ms", as microseconds. */
export function microseconds(time: string | number | null | undefined): number | undefined {
  if (typeof time === "number") return Number.isFinite(time) ? Math.round(time * 1e6) : undefined;
  const [, amount, unit = "s"] = /^(\d*\.?\d+) *(ms|s|m)?$/.exec(time?.trim().toLowerCase() ?? "") ?? [];
  return amount === undefined ? undefined : Math.round(Number(amount) * units[unit]);
}

/** Reads a list of words, in which "all" stands for every one. */
export function words(list: string, all: readonly string[]): string[] {
  const given = list.toLowerCase().split(/[\s,]+/);
  return all.filter((word) => given.includes(word) || given.includes("all"));
}

/** An attribute that is on unless it says "false", "off" or "no". Frameworks set such a property to a boolean. */
export function isOn(value: string | boolean | null | undefined, absent = false): boolean {
  return value === null || value === undefined ? absent : !/^(false|off|no)$/i.test(String(value));
}

/** The scenario among an element's children: its bare text, and that of a pre, code or script. The rest is fallback. */
export function inlineScenario(element: Element): string {
  const holdsText = (node: Node) =>
    node instanceof Text || (node instanceof Element && node.matches(":is(pre,code,script):not([slot])"));
  const lines = [...element.childNodes]
    .map((node) => (holdsText(node) ? node.textContent : node instanceof Element ? "\n" : ""))
    .join("")
    .split(/\r?\n/);
  const written = lines.filter((line) => line.trim());
  const indent = written.reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  return written.length === 0
    ? ""
    : `${lines
        .map((line) => line.slice(indent))
        .join("\n")
        .trim()}\n`;
}
