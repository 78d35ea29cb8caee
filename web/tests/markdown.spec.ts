import markdownIt from "markdown-it";
import { expect, expectAccessible, server, test } from "./fixtures/index.ts";
import { recorded, renderers } from "./ship/markdown.ts";

const optIn = (cdn: { url: string }) => ({
  head: `<script type="module" src="${cdn.url}fleplay/fle-playground.js" data-fle-fences></script>`,
});

const scenarios = [
  '# <b>Markup</b> & "quotes" stay text\nservers 1-3\n\nat 0s start 1 2 3',
  '# fle: theme=dark lang="en"\nservers 1-3\nat 0s start 1 2',
];

const pages = {
  "markdown-it": markdownIt().render(recorded("post.md")),
  ...Object.fromEntries(Object.keys(renderers).map((name) => [name, recorded(`${name}.html`)])),
};

for (const [name, html] of Object.entries(pages)) {
  test(`fences from ${name} become playgrounds`, async ({ page, post, cdn }) => {
    await post(html, optIn(cdn));
    const playgrounds = page.locator("main > fle-playground, main > ul > li > fle-playground");
    await expect(playgrounds).toHaveCount(2);
    expect((await playgrounds.allTextContents()).map((text) => text.trim())).toEqual(scenarios);
    await expect(playgrounds.last()).toHaveAttribute("theme", "dark");
    await expect(page.locator("code", { hasText: "var servers" })).toHaveCount(1);
    await expect(server(playgrounds.first(), 3)).toBeVisible();
  });
}

test("a fence plays its election", async ({ page, post, cdn }) => {
  await post(markdownIt().render("```FLE\r\nservers 1-3\r\nat 0s start 1 2\r\n```"), optIn(cdn));
  await expect(server(page, 2, "LEADING")).toBeVisible();
  await expectAccessible(page);
});

test("fences are left alone without the opt-in", async ({ page, post }) => {
  await post(`<fle-playground>servers 1</fle-playground>${pages["markdown-it"]}`);
  await expect(server(page, 1)).toBeVisible();
  await expect(page.locator("code.language-fle")).toHaveCount(2);
});

test("a fence sets only the attributes that frame a figure", async ({ page, post, cdn }) => {
  const fence =
    "```fle\n# fle: onclick=alert(1) style='position:fixed' src=other.fle full THEME = 'dark', loop\nservers 1\n```";
  await post(markdownIt().render(fence), optIn(cdn));
  const playground = page.locator("fle-playground");
  await expect(playground).toHaveAttribute("theme", "dark");
  await expect(playground).toHaveAttribute("loop", "");
  for (const name of ["onclick", "style", "src", "full"]) await expect(playground).not.toHaveAttribute(name);
});

test("what surrounds a fence stays, and so does a link to it", async ({ page, post, cdn }) => {
  const fence = (id: string) => `<pre id="${id}"><code class="language-fle">servers 1</code></pre>`;
  await post(
    `<div class="highlight"><h2>A theme's box</h2>${fence("boxed")}</div>
     <fle-playground>servers 1${fence("fallback")}</fle-playground>`,
    optIn(cdn),
  );
  await expect(page.locator(".highlight > h2 + fle-playground#boxed")).toHaveCount(1);
  await expect(page.locator("pre#fallback")).toHaveCount(1);
});
