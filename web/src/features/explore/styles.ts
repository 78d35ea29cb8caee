import { css } from "lit";

export const exploreStyles = css`
  form, .results { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; }
  .results { margin-top: 12px; gap: 14px; }
  p, h2, ul, pre { margin: 0; }
  h2 { font-size: 1em; }
  section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 3px; }
  .note, .axis, small { color: var(--muted); font-size: 0.9em; }
  small { display: block; }

  .modes { display: flex; gap: 4px; }
  .modes button { flex: auto; }
  .fields { display: flex; flex-wrap: wrap; gap: 8px; }
  .field { display: grid; flex: 1 1 88px; gap: 2px; align-content: end; color: var(--muted); }
  .field.wide { flex-basis: 100%; }
  .field > * { width: 100%; min-width: 0; padding-inline: 6px; color: var(--ink); }
  fieldset { margin: 0; padding: 4px 10px 6px; border: 1px dashed var(--warn); border-radius: 8px; }
  legend { padding: 0 4px; color: var(--warn); }
  fieldset label { display: flex; align-items: baseline; gap: 6px; padding: 4px 0; cursor: pointer; }
  .go { flex-wrap: nowrap; gap: 10px; }
  .go button { flex: none; }
  progress { flex: 1; min-width: 0; accent-color: var(--accent); }
  .verdict { font-weight: 600; }
  .showing { position: sticky; bottom: 0; display: flex; align-items: center; justify-content: space-between; gap: 8px; }
  .showing.filled { padding: 4px 4px 4px 10px; border-radius: 10px; background: var(--surface); box-shadow: 0 0 0 1px var(--line), 0 8px 0 12px var(--background); }
  .showing button { flex: none; }

  ul { display: grid; gap: 4px; padding: 0; list-style: none; }
  .found { justify-content: space-between; width: 100%; text-align: start; }
  .found .muted { flex: none; }
  pre { padding: 8px 10px; border-radius: 8px; background: var(--surface); white-space: pre-wrap; overflow-wrap: anywhere; }

  .line { display: grid; grid-template-columns: 5.2em minmax(0, 1fr) 4.2em; align-items: center; gap: 6px; min-height: 26px; padding: 0; border: 0; text-align: start; font-variant-numeric: tabular-nums; }
  .line > :nth-child(3) { text-align: end; }
  .track { display: flex; align-items: center; }
  i { min-width: 2px; min-height: 2px; border-radius: 2px; background: var(--accent); }
  .track i { height: 14px; }
  .track b { height: 8px; border-right: 1px solid var(--muted); background: linear-gradient(var(--muted) 0 0) center / 100% 1px no-repeat; }
  .stack { display: flex; grid-column: span 2; gap: 1px; }
  .stack button { flex-basis: 0; min-width: 4px; min-height: 22px; padding: 0; border: 0; border-radius: 3px; color: #14181e; }
  .columns { display: flex; gap: 1px; height: 72px; border-bottom: 1px solid var(--muted); }
  .columns > * { flex: 1 1 0; min-width: 0; }
  .columns button { align-items: end; padding: 0; border: 0; border-radius: 0; }
  .columns i { width: 100%; min-width: 0; border-radius: 2px 2px 0 0; }
  .axis { display: flex; justify-content: space-between; gap: 8px; white-space: nowrap; }
  @media (forced-colors: active) { i, .stack button { forced-color-adjust: none; } }
`;
