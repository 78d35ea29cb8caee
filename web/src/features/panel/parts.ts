import { css, html, nothing, type TemplateResult, unsafeCSS } from "lit";
import { controlStyles } from "../../element/control-styles.ts";
import { type FleEvent, noSeat, type Vote } from "../../events/event.ts";
import { candidateOf } from "../../events/world.ts";
import type { Host } from "../../host.ts";
import { candidateColour, inkOnCandidate } from "../../stage/look.ts";
import { formatTime } from "../../words/format.ts";
import { goTo } from "./selection.ts";

/** The sections of the catalogue that every panel needs besides its own. */
export const sections = ["panel", "glossary"];

export const panelStyles = [
  controlStyles,
  css`
    :host { container-type: inline-size; }
    p { margin: 0 0 8px; }
    h2 { margin: 18px 0 6px; color: var(--muted); font-size: 0.93em; }
    section:last-child { padding-bottom: 12px; }
    .lead { margin: 12px 0 8px; font-size: 1.1em; font-weight: 600; line-height: 1.35; }
    .note { color: var(--muted); font-size: 0.9em; }
    .chip { display: inline-block; min-width: 1.9em; padding: 0 0.45em; border-radius: 1em; color: ${unsafeCSS(inkOnCandidate)}; font-size: 0.93em; font-weight: 700; line-height: 1.5; text-align: center; }
    .picker button { min-width: 34px; padding: 4px 8px; border-radius: 17px; }
    .picker [aria-pressed="true"] { font-weight: 700; box-shadow: inset 0 0 0 1px var(--accent); }
    .picker { gap: 4px; }
    .picker > span { margin-right: 4px; }
    table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
    th, td { padding: 4px 6px; font-weight: inherit; text-align: left; }
    thead th { color: var(--muted); font-size: 0.9em; }
    tbody tr { border-top: 1px solid var(--line); }
    .moments { margin: 0 -6px; padding: 0; list-style: none; }
    .moments button { display: grid; grid-template-columns: auto 1fr auto; align-items: baseline; gap: 8px; width: 100%; min-height: 30px; padding: 4px 6px; text-align: left; }
    .moments [aria-current="true"] { background: var(--surface); }
    .moments time { color: var(--muted); font-size: 0.86em; font-variant-numeric: tabular-nums; white-space: nowrap; }
    .pips { display: inline-flex; gap: 2px; width: min(9em, 100%); vertical-align: middle; }
    .pips i { flex: 1; height: 8px; border-radius: 2px; background: var(--line); }
    .pips.many { gap: 0; }
    .pips .on { background: var(--ink); }
    .pips.full .on { background: var(--good); }
  `,
];

/** A vote as the stage draws it: its candidate's id on that candidate's hue. */
export function voteChip({ world }: Host, vote: Vote): TemplateResult {
  const seat = candidateOf(world, vote);
  return html`<span class="chip" .style=${`background:${candidateColour(seat)}`}>${vote.leader < 0 ? "–" : vote.leader}</span>`;
}

const mostPips = 12;

/** A count on its way to a goal. It only repeats the words beside it. */
export function pips(have: number, need: number): TemplateResult {
  const shown = Math.min(Math.max(need, have), mostPips);
  const lit = need > mostPips ? Math.floor((have / need) * shown) : have;
  return html`<span class="pips ${have >= need ? "full" : ""} ${need > mostPips ? "many" : ""}" aria-hidden="true">${Array.from(
    { length: shown },
    (_, place) => html`<i class=${place < lit ? "on" : ""}></i>`,
  )}</span>`;
}

/** "2 of the 3 votes needed", from a Ballot or Stage event. */
export function countText({ t, setup }: Host, { have, need }: FleEvent): string {
  return setup.groups ? t("panel.groups", { have, need }) : t("panel.votes", { have, need });
}

/** A line of a `.moments` list, which leads to its event. */
export function moment(host: Host, event: FleEvent, mark: unknown, text: unknown, go = goTo): TemplateResult {
  return html`<li><button class="quiet" aria-current=${event.seq === host.selection.event} @click=${() => go(host, event.seq)}>
    <span>${mark}</span><span>${text}</span><time>${formatTime(event.at)}</time>
  </button></li>`;
}

/** A menu of every server. */
export function serverMenu(host: Host, label: string, chosen: number, choose: (seat: number) => void, any = "") {
  return html`<label class="row">${label}
    <select @change=${({ target }: Event) => choose(Number((target as HTMLSelectElement).value))}>
      ${any ? html`<option value=${noSeat} .selected=${chosen === noSeat}>${any}</option>` : nothing}
      ${host.setup.members.map(({ id }, seat) => html`<option value=${seat} .selected=${seat === chosen}>${id}</option>`)}
    </select></label>`;
}

const mostButtons = 7;

/** Chooses the playground's selected server. With `any` as its word, no server is a choice too. */
export function serverPicker(host: Host, chosen: number, any = ""): TemplateResult {
  const label = host.t("panel.server");
  const choose = (server: number) => host.select({ server, event: -1 });
  if (host.setup.members.length > mostButtons) return serverMenu(host, label, chosen, choose, any);
  const button = (seat: number, text: unknown) =>
    html`<button aria-pressed=${seat === chosen} @click=${() => choose(seat)}>${text}</button>`;
  return html`<div class="row picker" role="group" aria-label=${label}>
    ${any ? button(noSeat, any) : html`<span class="muted" aria-hidden="true">${label}</span>`}
    ${host.setup.members.map(({ id }, seat) => button(seat, id))}
  </div>`;
}
