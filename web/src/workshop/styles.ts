import { css, unsafeCSS } from "lit";
import { inkOnCandidate } from "../stage/look.ts";

export const workshopStyles = css`
  .page { display: flex; flex-direction: column; min-height: 100dvh; font-size: 16px; }
  p, ul { margin: 0; padding: 0; }
  li { list-style: none; }
  h2, h3 { margin: 0; }
  .top { display: flex; align-items: center; gap: 12px; padding: 6px 16px; border-bottom: 1px solid var(--line); }
  .top h1 { flex: 1; margin: 0; color: var(--muted); font: inherit; }
  .top select { border-color: transparent; font-size: 14px; }
  .brand { color: inherit; font-size: 18px; font-weight: 700; text-decoration: none; }

  main, .card, .stack, .show, .side, .roster { display: flex; flex-direction: column; gap: 12px; }
  main { width: 100%; padding: 16px; }
  main > :is([role="status"], .stack):not(:has(*)), .show > [role="status"]:not(:has(*)) { margin-bottom: -12px; }
  .narrow { max-width: 560px; margin: 0 auto; }
  .lead { padding: 12px 0; font-size: 20px; }
  .card { gap: 10px; padding: 14px; border-radius: 12px; background: var(--surface); }
  .card.ask { outline: 2px solid var(--accent); }
  .banner { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 12px; padding: 8px 12px; border-left: 4px solid var(--warn); border-radius: 6px; background: var(--surface); overflow-wrap: anywhere; }
  .banner.trouble { border-color: var(--bad); }
  .field { display: flex; flex: 1; flex-direction: column; gap: 2px; min-width: 0; }
  main > .field { flex: none; }
  .check { display: flex; align-items: center; gap: 6px; min-height: 32px; }
  .row.ends { align-items: end; }
  .row.centred { justify-content: center; gap: 8px 16px; }
  button.big { min-height: 46px; padding-inline: 14px; font-weight: 600; }
  .chip { display: inline-grid; flex: none; place-items: center; min-width: 28px; height: 28px; padding: 0 6px; border-radius: 14px; color: ${unsafeCSS(inkOnCandidate)}; font-weight: 700; vertical-align: middle; }
  .tag { padding: 0 6px; border: 1px solid var(--warn); border-radius: 6px; color: var(--warn); font-size: 13px; white-space: nowrap; }

  .identity { display: flex; align-items: center; gap: 20px; padding: 14px 8px 4px; }
  .identity h2 { color: var(--muted); font-weight: 400; }
  .state { font-size: 22px; font-weight: 700; line-height: 1.2; }
  .disc { position: relative; display: grid; flex: none; place-items: center; width: 84px; height: 84px; border-radius: 50%; color: ${unsafeCSS(inkOnCandidate)}; font-size: 38px; font-weight: 700; transition: background 0.3s; }
  [data-status="looking"] .disc { outline: 3px dashed var(--muted); outline-offset: 3px; }
  :is([data-status="following"], [data-status="leading"]) .disc { outline: 3px solid var(--ink); outline-offset: 3px; }
  :is([data-status="leading"], [data-status="elected"]) .disc::before { position: absolute; top: -25px; width: 34px; height: 20px; background: var(--ink); clip-path: polygon(0 15%, 27% 50%, 50% 0, 73% 50%, 100% 15%, 90% 100%, 10% 100%); content: ""; }
  .choices { display: flex; gap: 6px; }
  .choices button { flex: 1 1 auto; padding-inline: 6px; }
  .box { display: flex; flex-wrap: wrap; gap: 8px 12px; }
  .box li { display: flex; flex-direction: column; align-items: center; min-width: 44px; color: var(--muted); }
  .messages { height: 168px; overflow-y: auto; }
  .messages li { display: flex; align-items: center; gap: 8px; min-height: 32px; }
  .messages li > :first-child { flex: 1; }
  .comparison { border-collapse: collapse; text-align: center; font-variant-numeric: tabular-nums; }
  .comparison th { color: var(--muted); font-weight: 400; }
  .comparison th[scope="row"] { text-align: left; }
  .comparison :is(th, td) { padding: 3px 8px; }
  .comparison td { font-size: 18px; font-weight: 600; }
  .decided { outline: 2px solid var(--accent); }
  .candidates { display: grid; grid-template-columns: repeat(auto-fill, minmax(140px, 1fr)); gap: 6px; }
  .candidates button { justify-content: start; min-height: 46px; padding-inline: 6px; text-align: left; }
  .candidates [aria-pressed="true"] { outline: 2px solid var(--accent); }
  .poll li { display: flex; align-items: center; gap: 8px; padding: 2px 0; white-space: nowrap; }
  .bar { height: 16px; border-radius: 4px; }

  .invitation { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 12px; overflow-wrap: anywhere; }
  .invitation > div { flex: 1; }
  .invitation > .hint { flex: 1 0 100%; font-size: 14px; text-align: left; }
  .invitation .muted { font-size: 14px; }
  .qr { width: 160px; border-radius: 8px; background: #fff; fill: #000; }
  .code { font: 34px / 1.2 var(--mono); white-space: nowrap; }
  .lobby { align-items: center; max-width: 1100px; margin: 0 auto; gap: 20px; }
  .lobby .invitation { justify-content: center; gap: 8px 32px; font-size: 20px; }
  .lobby .qr { width: min(44vh, 86vw); }
  .lobby .code { font-size: clamp(44px, 8vw, 110px); }
  .lobby .invitation .muted { font-size: clamp(16px, 2.4vw, 30px); }
  .crowd { display: flex; flex-wrap: wrap; gap: 6px; }
  .lobby .crowd { justify-content: center; }
  .crowd li { padding: 3px 12px; border-radius: 16px; background: var(--surface); }
  .seats li { display: flex; align-items: center; gap: 8px; padding: 2px 0; }
  .who { flex: 1; min-width: 0; line-height: 1.2; overflow-wrap: anywhere; }
  .who small { display: block; }
  .stuck { border-color: var(--warn); color: var(--warn); font-size: 14px; }
  .controls { font-size: 14px; }
  .controls summary { width: fit-content; padding: 4px 0; color: var(--muted); }
  .candidates small { white-space: pre-line; line-height: 1.2; }
  .stages { display: grid; flex: 1; gap: 4px 12px; min-height: 0; }
  .stages.small { grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr)); --fle-height: 300px; }
  .stages section { display: flex; flex-direction: column; min-width: 0; }
  .stages .row { justify-content: space-between; font-size: 14px; }
  .stages .row button { min-height: 26px; padding-block: 0; color: var(--accent); }
  .stage { position: relative; display: grid; flex: 1; }
  .hurrying { position: absolute; top: 8px; left: 10px; background: var(--background); }
  .card.poll { gap: 4px; }
  .watcher { max-width: 1100px; margin: 0 auto; }
  @media (min-width: 900px) {
    .projector { display: grid; grid-template-columns: minmax(0, 1fr) 350px; gap: 20px; height: calc(100dvh - 47px); padding-block: 12px; }
    .show, .side { min-height: 0; overflow-y: auto; }
    .projector .stages { --fle-height: 210px; }
    .projector .small { grid-template-columns: repeat(var(--columns), minmax(0, 1fr)); }
  }
  @media (prefers-reduced-motion: reduce) { .disc { transition: none; } }
`;
