// Turns the HTML that Markdown renderers make of a fenced `fle` block into a playground.

/** Most renderers mark the <code>. Hugo and Jekyll mark a wrapper when a writer adds the class. */
const fences = 'pre > code[class~="language-fle" i], pre[class~="language-fle" i], [class~="language-fle" i] pre';
/** What Chroma and Rouge put round a block. */
const wrappers = "div.highlight, figure.highlight";
/** Chroma's line numbers, with classes and with inline styles. */
const inlineNumbers = '.ln, [style*="user-select:none"]';

/** Renderers disagree on what may follow the fence's name, so attributes go in a comment on the first line. */
const optionsLine = /^\s*#\s*fle\s*:(.*)/i;
const option = /([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s,]*)))?/g;
/** Markdown may come from strangers, past a sanitizer. So it only frames the figure: no handler, style or address. */
const allowed = "controls panels panel hide start end select zxid pace autoplay loop theme lang".split(" ");

/** Replaces each fence below `root`, which must be in the document. */
export function upgrade(root: ParentNode): void {
  for (const marked of root.querySelectorAll(fences)) {
    // A block with line numbers matches more than once, and a playground's fallback may be a block.
    if (!marked.isConnected || marked.closest("fle-playground")) continue;
    const block = outermost(marked);
    const playground = document.createElement("fle-playground");
    const scenario = scenarioIn(block);
    playground.textContent = scenario;
    if (block.id) playground.id = block.id;
    applyOptions(playground, scenario);
    block.replaceWith(playground);
  }
}

/** The block with its wrappers, which would otherwise keep a code block's frame round the playground. */
function outermost(marked: Element): Element {
  const pre = marked.closest("pre") ?? marked;
  const wrapper = pre.closest(wrappers);
  if (!wrapper) return pre;
  // A theme may use the same class for a box that holds more.
  const rest = wrapper.cloneNode(true) as Element;
  rest.querySelector("table, pre")?.remove();
  for (const copyButton of rest.querySelectorAll("button")) copyButton.remove();
  if (rest.textContent?.trim() || rest.querySelector("img")) return pre;
  return wrapper.parentElement?.matches(".highlighter-rouge") ? wrapper.parentElement : wrapper;
}

function scenarioIn(block: Element): string {
  // Where line numbers have a <pre> of their own, it comes first.
  const pre = [...block.querySelectorAll("pre")].at(-1) ?? block;
  const code = (pre.querySelector("code") ?? pre).cloneNode(true) as Element;
  for (const number of code.querySelectorAll(inlineNumbers)) number.remove();
  return code.textContent ?? "";
}

function applyOptions(playground: HTMLElement, scenario: string): void {
  for (const [, name, doubleQuoted, singleQuoted, bare] of (scenario.match(optionsLine)?.[1] ?? "").matchAll(option)) {
    if (allowed.includes(name.toLowerCase())) playground.setAttribute(name, doubleQuoted ?? singleQuoted ?? bare ?? "");
    else console.warn(`fle-playground: a fence cannot set "${name}", only ${allowed.join(", ")}`);
  }
}
