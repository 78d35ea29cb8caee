import type { Moment } from "./link.ts";

const escapes: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function escaped(text: string, signs = /[&<>"]/g): string {
  return text.replace(signs, (sign) => escapes[sign]);
}

export function elementSnippet(address: URL, { text, at, server }: Moment): string {
  const start = at > 0 ? ` start="${at / 1e6}s"` : "";
  const select = server === undefined ? "" : ` select="${server}"`;
  // Minifiers keep the line ends in a pre. Markdown would end the block of HTML at an empty line.
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim());
  return [
    `<script type="module" src="${escaped(new URL("fle-playground.js", address).href)}"></script>`,
    // Until the script has run, this keeps the element's room, so that the post does not move.
    "<style>fle-playground:not(:defined){display:block;height:520px;overflow:hidden}</style>",
    `<fle-playground${start}${select}><pre>`,
    ...lines.map((line) => escaped(line, /[&<]/g)),
    "</pre></fle-playground>",
  ].join("\n");
}

export function iframeSnippet(address: URL, fragment: string, title: string): string {
  const src = escaped(new URL(`embed.html#${fragment}`, address).href);
  return `<iframe src="${src}" title="${escaped(title)}" width="100%" height="520" style="border:0" loading="lazy"></iframe>`;
}
