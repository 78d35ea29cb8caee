import { css } from "lit";

export const frameStyles = css`
  :host { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); width: 100%; container-type: inline-size; }
  :host([hidden]) { display: none; }
  .frame {
    position: relative;
    display: flex;
    flex-direction: column;
    box-sizing: border-box;
    overflow: clip;
    
    border-radius: var(--fle-radius, 12px);
    /* Nothing inside can change its size, so nothing that loads can move the page. */
    contain: size;
    contain-intrinsic-height: var(--fle-height, 520px);
  }
  :host([lesson]) .frame { contain-intrinsic-height: var(--fle-height, 680px); }
  :host(:not([full])) .frame::after { content: ""; position: absolute; inset: 0; border: var(--fle-border, 1px solid var(--line)); border-radius: inherit; pointer-events: none; }
  :host([full]) .frame { border-radius: 0; }
  .probe {
    position: absolute;
    visibility: hidden;
    background: var(--background);
    border-color: var(--surface) var(--muted) var(--line) var(--accent);
    outline-color: var(--good);
    text-decoration-color: var(--bad);
    column-rule-color: var(--warn);
    flood-color: light-dark(#fff, #000);
    transition: all 1ms;
  }
  .body { position: relative; flex: 1; display: flex; min-height: 0; }
  .main { flex: 1; display: flex; flex-direction: column; min-width: 0; min-height: 0; }
  .scene { position: relative; flex: 1; min-height: 150px; }
  .poster { position: absolute; inset: 0 0 72px; pointer-events: none; }
  fle-stage, .poster img, ::slotted([slot="poster"]) { position: absolute; inset: 0; width: 100%; height: 100%; object-fit: contain; }
  .poster svg { position: absolute; inset: 20%; width: 60%; height: 60%; fill: var(--surface); }
  .network { position: absolute; right: 8px; bottom: 0; color: var(--muted); }
  slot[name="invitation"] { display: grid; justify-items: center; }
  .lesson { flex: 0 1 auto; max-height: 55%; overflow: auto; }
  fle-controls { position: relative; flex: none; background: var(--background); border-top: 1px solid var(--line); }

  .side { flex: none; display: flex; flex-direction: column; min-width: 0; min-height: 0; }
  .side.open { width: clamp(320px, 40%, 620px); border-left: 1px solid var(--line); }
  .side:only-child { flex: 1; border: 0; }
  .tabs { position: relative; flex: none; display: flex; flex-wrap: wrap; padding: 4px 6px; }
  .tabs button { padding: 4px 8px; color: var(--muted); white-space: nowrap; }
  .tabs [aria-expanded="true"] { background: var(--surface); color: var(--ink); }
  .tabs .shut { position: absolute; top: 4px; right: 2px; }
  .side:not(.open) .tabs { flex-direction: column; flex-wrap: nowrap; align-items: end; max-height: 100%; padding: 8px; overflow-y: auto; }
  .open .tabs { border-bottom: 1px solid var(--line); }
  .open .tabs:has(.shut) { padding-right: 34px; }
  .open .tabs button { padding: 4px 5px; font-size: 0.93em; }
  .panel { flex: 1; min-height: 0; padding: 12px 14px; overflow: auto; }
  .panel:focus-visible { outline-offset: -2px; }
  .panel > * { height: 100%; }

  .message { position: absolute; z-index: 3; top: 10px; left: 0; right: 0; display: flex; align-items: center; gap: 10px; width: fit-content; max-width: min(94%, 640px); max-height: 80%; margin: auto; padding: 6px 8px 6px 14px; overflow: auto; border: 1px solid var(--line); border-radius: 10px; background: var(--background); box-shadow: 0 6px 24px #0002; }
  .message div { min-width: 0; overflow-wrap: anywhere; white-space: pre-line; }
  .message pre { margin: 6px 0; white-space: pre-wrap; color: var(--ink); }
  .message.bad { border-color: var(--bad); }
  .message button { flex: none; color: var(--ink); }

  dialog { width: min(100vw - 20px, 640px); max-width: none; max-height: calc(100dvh - 20px); padding: 12px 20px 20px; border: 1px solid var(--line); border-radius: 14px; background: var(--background); color: inherit; }
  dialog::backdrop { background: #0007; }
  dialog > .row { justify-content: space-between; margin: 0 -10px 6px 0; }
  dialog h2 { margin: 0; font-size: 18px; }

  @media (max-height: 420px) { slot[name="invitation"] { display: none; } }
  @container (min-width: 1700px) { .frame { font-size: 17px; } }
  /* A phone on its side has room for a lesson only beside the stage. */
  @media (max-height: 480px) and (orientation: landscape) {
    :host([full]) .main:has(.lesson) { display: grid; grid-template: minmax(0, 1fr) auto / minmax(0, 1fr) 46%; }
    :host([full]) .lesson { grid-area: 1 / 2 / 3; max-height: none; }
    :host([full]) .main:has(+ .side.open) { display: flex; }
    :host([full]) .main:has(+ .side.open) .lesson { display: none; }
  }

  @container (max-width: 680px) {
    /* There is no room for both, so the lesson waits until the panel is closed. */
    :host([full]) .main:has(+ .side.open) .lesson { display: none; }
    .frame.stacked { contain-intrinsic-height: var(--fle-height, 820px); }
    .body { flex-direction: column; }
    .main:has(+ .open) slot[name="invitation"] { display: none; }
    .main:has(+ .open) fle-caption { min-height: calc(2.7em + 8px); }
    .side, .side.open { width: auto; border-left: 0; border-top: 1px solid var(--line); }
    .side.open { flex: 0 0 48%; }
    .side:only-child { flex: 1; border: 0; }
    .tabs, .side:not(.open) .tabs { flex-flow: row nowrap; align-items: center; padding: 2px 4px; overflow-x: auto; }
    .open .tabs:has(.shut) { padding-right: 0; }
    .tabs .shut { position: sticky; top: 0; right: 0; margin-left: auto; border-radius: 0; background: var(--background); }
    .network { top: 0; right: 0; bottom: auto; }
    .network span { display: none; }
    fle-caption:has(+ .lesson) { min-height: calc(2.7em + 8px); }
    dialog { padding: 8px 14px 14px; }
  }
`;
