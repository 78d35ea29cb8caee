import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Translate } from "../words/catalogue.ts";
import type { Roster, Send, Settings } from "./protocol.ts";

/** How many times slower than real ZooKeeper a room can run. */
const slowdowns = [100, 60, 30, 10, 3, 1];

type Switch = Exclude<keyof Settings, "pace">;

/** The facilitator's buttons. `more` goes into the folded part. */
export function controls(t: Translate, roster: Roster, send: Send, more: unknown) {
  const { settings, tables } = roster;
  const button = (what: string) =>
    html`<button @click=${() => send({ do: what })}>${t(`workshop.do.${what}`)}</button>`;
  const drastic = (what: string) =>
    html`<button @click=${() => confirm(t(`workshop.confirm.${what}`)) && send({ do: what })}>${t(`workshop.do.${what}`)}</button>`;
  const flip = (name: Switch) => () => send({ do: "set", settings: { [name]: !settings[name] } });
  const toggle = (name: Switch) =>
    html`<button aria-pressed=${settings[name]} @click=${flip(name)}>${t(`workshop.set.${name}`)}</button>`;
  const check = (name: Switch) =>
    html`<label class="check"><input type="checkbox" .checked=${settings[name]} @change=${flip(name)}> ${t(`workshop.set.${name}`)}</label>`;
  const setPace = (event: Event) =>
    send({ do: "set", settings: { pace: 1 / Number((event.target as HTMLSelectElement).value) } });
  const act = (event: SubmitEvent) => {
    event.preventDefault();
    const text = String(new FormData(event.target as HTMLFormElement).get("action"));
    for (const table of tables.keys()) send({ do: "act", table, text });
  };
  if (roster.lobby)
    return html`<div class="row centred">${toggle("algorithm")}${toggle("locked")}${more}${drastic("end")}</div>`;
  return html`<div class="controls" role="group" aria-label=${t("workshop.controls")}>
    <div class="row">
      ${button("bots")}${button("zxids")}${button(tables[0].poll?.winner === -1 ? "end-poll" : "poll")}${button("start")}${button("heal")}
      ${toggle("frozen")}${toggle("algorithm")}
      <label class="check">${t("workshop.set.pace")}
        <select @change=${setPace}>${slowdowns.map(
          (times) => html`<option value=${times} .selected=${live(Math.round(1 / settings.pace) === times)}>
            ${times === 1 ? t("workshop.set.realTime") : t("workshop.set.slower", { times })}</option>`,
        )}</select>
      </label>
      ${button("reset")}${toggle("locked")}${more}
    </div>
    <details>
      <summary>${t("workshop.more")}</summary>
      <div class="row">
        ${check("hurry")}${check("awayCrashes")}${button("stop")}${(tables[0].poll?.winner ?? -1) >= 0 ? button("end-poll") : nothing}
        ${drastic("lobby")}${drastic("end")}
        <form class="row" @submit=${act}>
          <input class="mono" name="action" required aria-label=${t("workshop.action")} placeholder="partition 1 2 | 3 4 5">
          <button>${t("workshop.do.act")}</button>
        </form>
      </div>
    </details>
  </div>`;
}
