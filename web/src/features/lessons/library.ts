import type { Host } from "../../host.ts";
import { recall, remember } from "../../index/storage.ts";
import type { Translate } from "../../words/catalogue.ts";

/** The lessons in web/lessons, by group, in the order in which they are best taken. */
export const groups = {
  start: ["tour"],
  basics: [
    "four-states",
    "three-in-order",
    "five-in-order",
    "newest-data",
    "epoch-first",
    "three-numbers",
    "the-wait",
    "joining-late",
    "observers",
    "four-servers",
  ],
  faults: ["partition", "long-pause", "lost-write", "late-joiner"],
  trouble: ["dead-link", "late-votes", "groups", "stranded", "no-log", "dirty-snapshot"],
  myths: ["highest-id", "weight", "vote-pile", "who-dials", "stale-vote", "peer-epoch"],
  challenges: ["no-crash", "two-leaders", "lowest-id"],
};

export const lessons = Object.values(groups).flat();

export function fragmentOf(name: string): string {
  return `#lesson=${name}`;
}

/** Fetches a lesson's scenario, which has holes in place of its words, and loads those words. */
export async function loadTemplate(host: Host, name: string): Promise<string> {
  const [file] = await Promise.all([import(`../../../lessons/${name}.fle`), host.loadWords(`lesson-${name}`)]);
  return file.default;
}

/**
 * Makes an ordinary scenario of a lesson, in one language. {key} is in the lesson's own section of the catalogue, {@key}
 * is in the shared one, and {@key:4} also gives it an id.
 */
export function fill(template: string, name: string, t: Translate): string {
  return template.replace(/(\*?)\{(@?)([\w.-]+)(?::(\d+))?\}/g, (_, star, shared, key, id) => {
    const text = t(`${shared ? "lessons" : `lesson-${name}`}.${key}`, { id });
    return (star && "* ") + JSON.stringify(text);
  });
}

/** Puts a branch of one filled lesson into the words of another. Their lines correspond. */
export function reword(branch: string, from: string, to: string): string {
  const lines = to.split("\n");
  const translations = new Map(from.split("\n").map((line, place) => [line, lines[place]]));
  return branch
    .split("\n")
    .map((line) => translations.get(line) ?? line)
    .join("\n");
}

export function finishedLessons(): string[] {
  const names = recall<unknown>("localStorage", "lessons");
  return Array.isArray(names) ? names : [];
}

export function markFinished(name: string): void {
  remember("localStorage", "lessons", [...new Set([...finishedLessons(), name])]);
}
