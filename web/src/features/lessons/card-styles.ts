import { css } from "lit";

export const cardStyles = css`
  :host { padding: 0 12px 10px; font-size: clamp(15px, 1.2cqw, 24px); }
  /* The least height keeps the stage still from one step to the next. */
  section { display: flex; flex-direction: column; gap: 6px; max-width: 52em; min-height: 11.7em; margin: auto; padding: 8px 14px 10px; border: 1px solid var(--line); border-radius: 12px; background: var(--surface); }
  header, footer { display: flex; align-items: center; gap: 8px; }
  header { min-height: 24px; color: var(--muted); font-size: 0.87em; }
  h2 { flex: 1; min-width: 0; margin: 0; overflow: hidden; font-size: 1em; text-overflow: ellipsis; white-space: nowrap; }
  header span { white-space: nowrap; font-variant-numeric: tabular-nums; }
  header button { margin: -5px -10px -5px 0; padding: 4px 8px; }
  .words { flex: 1; }
  p { margin: 0 0 4px; line-height: 1.45; overflow-wrap: anywhere; white-space: pre-line; }
  .verdict, .label { font-weight: 600; }
  .label, .suggestion { color: var(--accent); }
  .label { margin-right: 0.5em; }
  .wrong { color: var(--warn); }
  .choices { display: flex; flex-wrap: wrap; gap: 6px; }
  .choices button { flex: 1 1 0; min-width: fit-content; border-color: var(--accent); font-weight: 500; overflow-wrap: anywhere; }
  footer { position: sticky; bottom: 0; flex-wrap: wrap; background: var(--surface); }
  footer button { white-space: nowrap; }
  footer .quiet { margin-left: -8px; color: var(--muted); }
  footer .main { min-width: 6em; margin-left: auto; }
  @container (max-width: 520px) {
    :host { padding: 0 6px 6px; font-size: 14px; }
    section { min-height: 14.5em; padding: 6px 10px 8px; }
    footer { gap: 4px; }
  }
`;
