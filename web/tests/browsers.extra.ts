// The main path, in the two other browser engines.
import { writeFile } from "node:fs/promises";
import { expect } from "./fixtures/index.ts";
import { startStaticHost } from "./fixtures/processes.mjs";
import { test } from "./ship/commands.ts";
import { browsers, type Send } from "./ship/webdriver.ts";

/** Runs in the page: finds a button by a pattern for the start of its name, in any shadow root, and gives its middle. */
function findButton(name: string): { x: number; y: number } | null {
  const roots: ParentNode[] = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      if (element.shadowRoot) roots.push(element.shadowRoot);
      const label = element.getAttribute("aria-label") ?? element.textContent ?? "";
      const { x, y, width, height } = element.getBoundingClientRect();
      if (element.matches("button") && width > 0 && new RegExp(`^${name}`).test(label.trim())) {
        return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
      }
    }
  }
  return null;
}

async function button(send: Send, name: string): Promise<{ x: number; y: number }> {
  const find = () =>
    send<{ x: number; y: number }>("ExecuteScript", { script: `return (${findButton})(arguments[0])`, args: [name] });
  // A menu is placed just before its first paint, so a script can find it where no reader would see it.
  const painted =
    "(window.painted ??= 0, requestAnimationFrame(() => setTimeout(() => window.painted++)), window.painted)";
  const paints = () => send<number>("ExecuteScript", { script: `return ${painted}`, args: [] });
  await expect.poll(find, { message: `a button named ${name}`, timeout: 90_000 }).not.toBeNull();
  const before = await paints();
  await expect.poll(paints, { timeout: 30_000 }).toBeGreaterThan(before + 1);
  return find();
}

async function click(send: Send, name: string): Promise<void> {
  const actions = [
    { type: "pointerMove", ...(await button(send, name)) },
    { type: "pointerDown", button: 0 },
    { type: "pointerUp", button: 0 },
  ];
  await send("PerformActions", {
    actions: [{ type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions }],
  });
}

/** Takes the steps at `url`, and leaves a picture of how that ended in test-results. */
function visit(url: string, steps: (send: Send) => Promise<unknown>): (send: Send) => Promise<void> {
  return async (send) => {
    await send("Navigate", { url });
    try {
      await steps(send);
    } finally {
      await writeFile(test.info().outputPath("page.png"), await send<string>("TakeScreenshot"), "base64");
    }
  };
}

async function crashTheLeader(send: Send): Promise<void> {
  await click(send, "Server 5, LEADING");
  await click(send, "Crash");
  // Who wins depends on the moment of the crash.
  await button(send, "Server [1-4], LEADING");
}

for (const [name, launch] of Object.entries(browsers)) {
  test(`${name} elects a leader, and another once that is crashed`, ({ folder, site }) =>
    launch(folder, visit(site.url, crashTheLeader)));

  test(`${name} runs a Markdown fence with the script on another origin`, async ({ folder, cdn }) => {
    const post = `<!doctype html><html lang="en"><title>A post</title>
      <script type="module" src="${cdn.url}fleplay/fle-playground.js" data-fle-fences></script>
      <pre><code class="language-fle">servers 1-3\nat 0s start 1 2 3</code></pre>`;
    const blog = await startStaticHost({ prefix: "/nothing/", files: { "/index.html": post } });
    const seeALeader = visit(blog.url, (send) => button(send, "Server 3, LEADING"));
    await launch(folder, seeALeader).finally(blog.stop);
  });
}
