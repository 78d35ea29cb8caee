import { css } from "lit";
import { lineHeight } from "./listing.ts";

export const logStyles = css`
  :host { display: flex; flex-direction: column; gap: 8px; height: 100%; min-height: 220px; }
  .row { flex-wrap: nowrap; }
  select { max-width: 45%; }
  input { flex: 1; min-width: 0; }
  .list {
    position: relative;
    flex: 1 1 0;
    overflow: hidden scroll;
    border-block: 1px solid var(--line);
    font: 11.5px / ${lineHeight}px var(--mono);
    contain: strict;
  }
  .line { position: absolute; inset-inline: 0; display: flex; gap: 1ch; padding: 3px 1px 3px 7px; overflow: hidden; cursor: pointer; }
  .line:hover { background: var(--surface); }
  .line[aria-selected="true"] { background: var(--surface); box-shadow: inset 3px 0 var(--accent); }
  .later { color: var(--muted); }
  .time { flex: none; width: var(--time); color: var(--muted); text-align: end; white-space: nowrap; }
  .id { flex: none; width: var(--id); height: ${lineHeight}px; border-bottom: 3px solid; font-weight: 700; text-align: center; }
  .message { white-space: pre; }
  .ruler { position: absolute; width: 100ch; visibility: hidden; }
  .whole { flex: none; height: min(7.5em, 25%); margin: 0; overflow: auto; font: 11.5px / 1.4 var(--mono); overflow-wrap: anywhere; }
  .whole b { display: block; font-family: inherit; }
`;
