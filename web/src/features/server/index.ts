import { css, html, nothing } from "lit";
import type { Phase } from "../../events/event.ts";
import { type Server, statusOf } from "../../events/world.ts";
import type { Change, Host } from "../../host.ts";
import { FeatureElement } from "../feature.ts";
import { decorate } from "../glossary/index.ts";
import { panelStyles, serverPicker, voteChip } from "../panel/parts.ts";
import { renderBoxes, renderSum } from "./ballots.ts";
import { diskStyles, renderDisk } from "./disk.ts";
import { renderStat, statStyles } from "./stat.ts";
import { renderTimers, showTimeLeft, timerStyles } from "./timers.ts";

export { sections } from "../panel/parts.ts";

export default class ServerPanel extends FeatureElement {
  static override properties = { stat: { state: true } };
  static override styles = [
    panelStyles,
    diskStyles,
    statStyles,
    timerStyles,
    css`
      header { justify-content: space-between; }
      .lead small { color: var(--muted); font-weight: 400; overflow-wrap: anywhere; }
      dl { display: grid; grid-template-columns: minmax(7.5em, auto) 1fr; gap: 3px 12px; margin: 0; }
      dt { color: var(--muted); }
      dd { margin: 0; overflow-wrap: anywhere; }
      .phases { display: flex; gap: 3px; margin: 0 0 6px; padding: 0; color: var(--muted); font-size: 0.82em; list-style: none; }
      .phases li { flex: 1 1 auto; padding-top: 3px; border-top: 4px solid var(--line); }
      .phases .done { border-color: var(--muted); }
      .phases [aria-current="step"] { border-color: var(--accent); color: var(--ink); font-weight: 700; }
      .box { margin: 8px 0 2px; }
      .sum .pips { width: 5em; }
      @container (min-width: 620px) { .columns { display: grid; grid-template-columns: 1fr 1fr; gap: 24px; } }
    `,
  ];

  declare stat: boolean;

  protected override hostChanged(change: Change): void {
    if (change === "time") showTimeLeft(this.renderRoot, this.host);
    else this.requestUpdate();
  }

  protected override updated(): void {
    showTimeLeft(this.renderRoot, this.host);
  }

  override render() {
    const { host } = this;
    const server = host.world.servers[Math.max(0, host.selection.server)];
    if (!server) return nothing;
    const toggle = () => {
      this.stat = !this.stat;
    };
    return html`<header class="row">
        ${serverPicker(host, server.seat)}
        <button class="mono" aria-pressed=${Boolean(this.stat)} title=${host.t("server.stat.title")} @click=${toggle}>stat</button>
      </header>
      ${renderTitle(host, server)}
      ${this.stat ? renderStat(host, server) : renderInside(host, server)}`;
  }
}

function renderTitle(host: Host, server: Server) {
  const { t } = host;
  const { id, name, observer, group, weight } = host.setup.members[server.seat];
  const state = server.phase === "Down" ? t("core.state.down") : server.state;
  const details = [
    name,
    server.paused && t("core.state.paused"),
    observer && t("server.observer"),
    group > 0 && t("server.member", { group, weight }),
  ];
  return html`<p class="lead">${decorate(host, t("server.title", { id, state }))}
    <small>${details.filter(Boolean).join(" · ")}</small></p>`;
}

function renderInside(host: Host, server: Server) {
  if (statusOf(server) === "down")
    return html`<p>${host.t("server.down")}</p><section>${renderDisk(host, server)}</section>`;
  return html`<div class="columns">
    <section>${renderPhases(host, server)}${renderMemory(host, server)}${renderTimers(host, server)}${renderDisk(host, server)}</section>
    <section>${renderBoxes(host, server)}${renderSum(host, server)}</section>
  </div>`;
}

const phases: Phase[] = ["Electing", "Connecting", "Discovery", "EpochAck", "Sync", "Serving"];

function renderPhases(host: Host, { phase, state }: Server) {
  const { t } = host;
  const own = phases.filter((each) => each !== "Connecting" || state !== "LEADING");
  const step = (each: Phase, place: number) =>
    html`<li class=${place < own.indexOf(phase) ? "done" : ""} aria-current=${each === phase ? "step" : "false"}>${t(`server.phase.${each}`)}</li>`;
  return html`<ol class="phases" aria-label=${t("server.phase.title")}>${own.map(step)}</ol>
    <p class="note">${decorate(host, t(`server.${state === "LEADING" && phase !== "Electing" ? "leads" : "does"}.${phase}`))}</p>`;
}

function renderMemory(host: Host, { vote, round, state, inbox }: Server) {
  const { t } = host;
  const facts = vote && vote.leader >= 0 && t("core.stage.disk", { epoch: vote.peerEpoch, zxid: host.zxid(vote.zxid) });
  return html`<dl>
    <dt>${decorate(host, t("core.field.Round"))}</dt><dd>${round}</dd>
    <dt>${state === "LOOKING" ? t("server.proposal") : t("server.settled")}</dt>
    <dd>${vote ? html`${voteChip(host, vote)} ${facts || t("server.nobody")}` : "–"}</dd>
    <dt>${t("server.inbox")}</dt><dd>${t("server.waiting", { count: inbox.length })}</dd>
  </dl>`;
}
