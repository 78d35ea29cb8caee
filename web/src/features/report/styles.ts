import { css } from "lit";

export const reportStyles = css`
  :host { overflow-wrap: anywhere; }
  p { margin: 0; }
  section { margin-top: 18px; }
  ul { margin: 0; padding: 0; list-style: none; }
  .verdict {
    padding: 10px 12px;
    border-left: 4px solid currentColor;
    border-radius: 4px 8px 8px 4px;
    background: var(--surface);
    font-size: 1.07em;
    font-weight: 600;
  }
  .verdict ~ p { margin-top: 8px; }
  .claim { display: flex; align-items: center; justify-content: space-between; gap: 10px; min-height: 36px; padding: 2px 0; }
  .claim button { flex: none; min-height: 30px; padding: 2px 10px; }
  .claim b { white-space: nowrap; }
  .finding { padding: 6px 0 10px; border-top: 1px solid var(--line); }
  .severity { margin-right: 6px; font-weight: 600; }
  .error { color: var(--bad); }
  .warning { color: var(--warn); }
  .note { color: var(--muted); }
  .source { margin: 6px 0 0; padding: 6px 8px; border-radius: 6px; background: var(--surface); white-space: pre-wrap; }
  .source mark { border-radius: 2px; outline: 1px solid var(--bad); background: none; color: var(--bad); }
  .sets { margin-top: 6px; }
  table { width: 100%; margin-bottom: 6px; border-collapse: collapse; }
  th, td { padding: 3px 8px 3px 0; border-bottom: 1px solid var(--line); text-align: start; }
  th, td:not(.mono) { white-space: nowrap; }
  th { color: var(--muted); font-weight: 400; }
  footer { margin-top: 18px; }
  footer p { margin-top: 8px; }
`;
