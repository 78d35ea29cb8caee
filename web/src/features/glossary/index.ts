import { html, type TemplateResult } from "lit";
import type { Host } from "../../host.ts";
import type { Translate } from "../../words/catalogue.ts";
import "./term.ts";

/** Each has `glossary.NAME.words`, its spellings between bars, and `glossary.NAME.meaning`. */
const terms = [
  ...["LOOKING", "FOLLOWING", "LEADING", "OBSERVING", "follower", "observer", "established", "quorum", "weight"],
  ...["round", "epoch", "currentEpoch", "acceptedEpoch", "peerEpoch", "zxid", "committed", "notification"],
  ...["recvset", "outofelection", "finalizeWait", "backoff", "tickTime", "initLimit", "syncLimit"],
  ...["DIFF", "TRUNC", "SNAP"],
];

interface Dictionary {
  pattern: RegExp;
  termOf: Map<string, string>;
}

const dictionaries = new WeakMap<Translate, Dictionary>();

function dictionaryOf(t: Translate): Dictionary {
  let dictionary = dictionaries.get(t);
  if (!dictionary) {
    const spellingsOf = (term: string) => t(`glossary.${term}.words`).split("|");
    const termOf = new Map(terms.flatMap((term) => spellingsOf(term).map((word) => [word, term] as const)));
    // Chinese has no spaces to end a word, so only Latin ones must stand alone.
    const words = [...termOf.keys()].sort((a, b) => b.length - a.length);
    const pattern = new RegExp(`(${words.map((word) => (/^\w/.test(word) ? `\\b${word}\\b` : word)).join("|")})`);
    dictionary = { pattern, termOf };
    dictionaries.set(t, dictionary);
  }
  return dictionary;
}

/** The text, with each of ZooKeeper's terms explained where it first comes. */
export function decorate({ t }: Pick<Host, "t">, text: string): TemplateResult {
  const { pattern, termOf } = dictionaryOf(t);
  const explained = new Set<string>();
  const parts = text.split(pattern).map((part) => {
    const term = termOf.get(part);
    if (!term || explained.has(term)) return part;
    explained.add(term);
    return html`<fle-term .meaning=${t(`glossary.${term}.meaning`)}>${part}</fle-term>`;
  });
  return html`${parts}`;
}
