import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { findGaps } from "../build/catalogues.mjs";

test("a missing entry is a gap, whichever language lacks it", () => {
  const english = { "a.both": "x", "a.english": "x", "a.votes.one": "x", "a.votes.other": "x" };
  const chinese = { "a.both": "x", "a.chinese": "x", "a.votes.other": "x" };
  const source = 'host.t("a.both"); t("a.votes", { count }); t("a.nowhere"); split("a.b")';
  expect(findGaps(english, chinese, { "a.ts": source })).toEqual([
    "zh-Hans lacks a.english",
    "en lacks a.chinese",
    "a.ts uses a.nowhere, which no catalogue has",
  ]);
});

test("every mistake that the engine names has its words", () => {
  const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");
  const [, wordings] = /var Wordings = .*?\n(.*?)\n\}/s.exec(read("../../fle/scenario/errors.go")) ?? [];
  const codes = [...wordings.matchAll(/^\t"([\w-]+)":/gm)].map(([, code]) => code);
  expect(codes.length).toBeGreaterThan(10);
  expect(Object.keys(JSON.parse(read("../locales/zh-Hans/mistakes.json")))).toEqual(expect.arrayContaining(codes));
});
