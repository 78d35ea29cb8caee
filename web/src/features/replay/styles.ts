import { css } from "lit";

export const replayStyles = css`
  /* The header sticks only within the host, so that must be as tall as the story. Some fonts turn the x of 0x1 into a multiplication sign. */
  :host { height: auto !important; font-variant-ligatures: no-contextual; }
  p { margin: 0 0 8px; }
  .date { margin: 14px 0 4px; font-size: 1em; }
  progress { width: 100%; margin-bottom: 8px; accent-color: var(--accent); }
  ol, ul { margin: 0; padding: 0; list-style: none; }
  ul { padding-inline-start: 18px; list-style: disc; overflow-wrap: anywhere; }
  ul li { margin: 3px 0; }
  .top { position: sticky; top: -12px; z-index: 1; justify-content: space-between; padding-block: 4px; background: var(--background); }
  .top p { flex: 1 1 180px; margin: 0; }
  .moment { padding: 4px 6px 6px; border-inline-start: 3px solid transparent; border-radius: 0 8px 8px 0; }
  .moment[aria-current="true"] { border-color: var(--accent); background: var(--surface); }
  .moment button { min-height: 24px; padding: 0 4px; border-radius: 4px; }
  .moment .row { flex-wrap: nowrap; justify-content: space-between; margin-inline: -4px; }
  .time { color: var(--accent); }
  .place { display: block; min-width: 0; overflow: hidden; color: var(--muted); font-size: 0.86em; text-overflow: ellipsis; white-space: nowrap; }
  .moment p { margin: 0; overflow-wrap: anywhere; }
  .key { font-weight: 600; }
  .inferred { padding: 0 5px; border: 1px dashed var(--muted); border-radius: 6px; color: var(--muted); font-size: 0.8em; font-weight: 400; white-space: nowrap; }
  details { margin-top: 8px; }
  summary { padding: 4px 0; }
  .more { margin: 8px 0; }
`;
