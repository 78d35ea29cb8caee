export const languages = ["en", "zh-Hans", "zh-Hant"] as const;
export type Language = (typeof languages)[number];

/** Looks up "section.key" and fills its {holes}. With a `count`, it picks the entry's "one" or "other". */
export type Translate = (key: string, values?: Record<string, string | number>) => string;

type Entries = Record<string, string>;

interface LanguageModule {
  core: Entries;
  sections: Partial<Record<string, () => Promise<{ default: Entries }>>>;
}

const modules: Record<Language, () => Promise<LanguageModule>> = {
  en: () => import("../generated/locales/en.ts"),
  "zh-Hans": () => import("../generated/locales/zh-Hans.ts"),
  "zh-Hant": () => import("../generated/locales/zh-Hant.ts"),
};

const loaded: Record<Language, Entries> = { en: {}, "zh-Hans": {}, "zh-Hant": {} };

/** The first of these language tags that has a catalogue, and otherwise English. */
export function chooseLanguage(tags: readonly string[] = navigator.languages): Language {
  const tag = tags.find((each) => /^(en|zh)\b/i.test(each)) ?? "en";
  if (/^en/i.test(tag)) return "en";
  return /\b(hant|tw|hk|mo)\b/i.test(tag) && !/hans/i.test(tag) ? "zh-Hant" : "zh-Hans";
}

/** Loads the "core" section and those named. A name with no section is passed over. */
export async function loadWords(language: Language, ...names: string[]): Promise<Translate> {
  const { core, sections } = await modules[language]();
  const others = await Promise.all(names.map((name) => sections[name]?.()));
  Object.assign(loaded[language], core, ...others.map((section) => section?.default));
  return translator(language);
}

/** Translates with whatever has been loaded. A key that has not been comes back as it is. */
export function translator(language: Language): Translate {
  const entries = loaded[language];
  return (key, values) => {
    const text =
      entries[key] ?? (values?.count === 1 ? entries[`${key}.one`] : undefined) ?? entries[`${key}.other`] ?? key;
    return values ? text.replace(/\{(\w+)\}/g, (hole, name: string) => String(values[name] ?? hole)) : text;
  };
}
