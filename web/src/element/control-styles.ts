import { css } from "lit";

/** The theme's variables. They pass into every shadow root below the element that has them. */
export const themeStyles = css`
  .themed {
    all: initial;
    color-scheme: var(--scheme, light dark);
    --background: var(--fle-background, light-dark(#fdfcfa, #14181e));
    --surface: var(--fle-surface, light-dark(#f3f1ec, #1f252e));
    --ink: var(--fle-ink, light-dark(#1d2630, #e8ebef));
    --muted: var(--fle-muted, light-dark(#5a6472, #a0aab8));
    --line: var(--fle-line, light-dark(#dcdad3, #353d49));
    --accent: var(--fle-accent, light-dark(#2059c4, #8ab4ff));
    --good: var(--fle-good, light-dark(#17714b, #62d0a0));
    --bad: var(--fle-bad, light-dark(#b92f26, #ff9288));
    --warn: var(--fle-warn, light-dark(#8f5a00, #f0bd5e));
    --mono: var(--fle-mono, ui-monospace, "SF Mono", Menlo, Consolas, monospace);
    display: block;
    background: var(--background);
    color: var(--ink);
    font: 14px / 1.45 var(--fle-font, Inter, system-ui, sans-serif);
    -webkit-text-size-adjust: 100%;
  }
  :host([theme="light"]) { --scheme: light; }
  :host([theme="dark"]) { --scheme: dark; }
`;

/** Buttons, fields and text, as every part of the playground has them. */
export const controlStyles = css`
  :host { display: block; }
  *, ::before, ::after { box-sizing: border-box; }
  [hidden] { display: none !important; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
  button, select, input, textarea, .button {
    min-height: 34px;
    padding: 4px 10px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--background);
    color: inherit;
    font: inherit;
  }
  button, .button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 6px;
    text-decoration: none;
    touch-action: manipulation;
  }
  button, select, summary { cursor: pointer; }
  button:disabled { opacity: 0.4; cursor: default; }
  input:is([type="checkbox"], [type="radio"]) { min-height: 0; accent-color: var(--accent); }
  .quiet { border-color: transparent; background: none; }
  @media (hover: hover) {
    button:enabled:hover, .button:hover { background: var(--surface); }
  }
  [aria-pressed="true"] { border-color: var(--accent); color: var(--accent); }
  button.primary, button.primary:enabled:hover { border-color: var(--ink); background: var(--ink); color: var(--background); }
  a { color: var(--accent); }
  h2, h3 { margin: 0 0 8px; font-size: 1.07em; font-weight: 600; }
  code, pre, .mono { font-family: var(--mono); font-size: 0.93em; }
  .icon { flex: none; width: 18px; height: 18px; fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linecap: round; stroke-linejoin: round; }
  .muted { color: var(--muted); }
  .good { color: var(--good); }
  .bad { color: var(--bad); }
  .row { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
`;
