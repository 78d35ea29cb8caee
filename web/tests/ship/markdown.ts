// The renderers whose HTML is recorded in testdata/markdown, and how each is run.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { run, writeFiles } from "./commands.ts";

export function recorded(name: string): string {
  return readFileSync(new URL(`../testdata/markdown/${name}`, import.meta.url), "utf8");
}

const post = recorded("post.md");

async function hugo(folder: string, highlight: string, markdown: string): Promise<string> {
  await writeFiles(folder, {
    "hugo.toml": `[markup.highlight]\n${highlight}\n`,
    "layouts/index.html": "{{ .Content }}",
    "content/_index.md": `---\n---\n${markdown}`,
  });
  await run(folder, "hugo");
  return readFileSync(join(folder, "public/index.html"), "utf8");
}

async function jekyll(folder: string, markdown: string): Promise<string> {
  await writeFiles(folder, { "index.md": `---\n---\n${markdown}` });
  await run(folder, "jekyll", "build");
  return readFileSync(join(folder, "_site/index.html"), "utf8");
}

// With guessSyntax, Hugo relabels a language that Chroma does not know, so the writer adds the class.
const withClass = post.replaceAll("```fle", "```fle {.language-fle}");
const guessing = "guessSyntax = true\nlineNos = true\n";
const withTags = post.replace(/```fle\n(.*?)```/s, "{% highlight fle linenos %}\n$1{% endhighlight %}");

export const renderers: Record<string, (folder: string) => Promise<string>> = {
  hugo: (folder) => hugo(folder, "", post),
  "hugo-number-table": (folder) => hugo(folder, guessing, withClass),
  "hugo-number-styles": (folder) => hugo(folder, `${guessing}lineNumbersInTable = false`, withClass),
  "hugo-number-classes": (folder) =>
    hugo(folder, `${guessing}lineNumbersInTable = false\nnoClasses = false`, withClass),
  jekyll: (folder) => jekyll(folder, post),
  "jekyll-highlight-tag": (folder) => jekyll(folder, withTags),
};
