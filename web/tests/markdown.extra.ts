// markdown.spec.ts reads recorded HTML. This proves that Hugo and Jekyll still write it; --update-snapshots records it anew.
import { expect } from "./fixtures/index.ts";
import { test } from "./ship/commands.ts";
import { renderers } from "./ship/markdown.ts";

for (const [name, render] of Object.entries(renderers)) {
  test(`the recorded HTML is what ${name} writes`, async ({ folder }) => {
    expect(await render(folder)).toMatchSnapshot(["markdown", `${name}.html`]);
  });
}
