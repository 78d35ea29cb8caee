/// <reference lib="es2024.collection" />
import { css, html, nothing } from "lit";
import { failureOf } from "../../engine/client.ts";
import { noSeat } from "../../events/event.ts";
import type { Host } from "../../host.ts";
import { idsOf, serviceText } from "../../words/describe.ts";
import { formatTime } from "../../words/format.ts";
import { FeatureElement } from "../feature.ts";
import { decorate } from "../glossary/index.ts";
import { panelStyles } from "../panel/parts.ts";
import { type Finding, findingOf } from "./finding.ts";

export { sections } from "../panel/parts.ts";

export default class DiagnosisPanel extends FeatureElement {
  static override styles = [
    panelStyles,
    css`
      article { margin-bottom: 14px; padding-left: 12px; border-left: 4px solid var(--bad); }
      article.passing { border-color: var(--warn); }
      article.well { border-color: var(--good); }
      section:first-child h2 { margin-top: 0; }
      h3 { margin-bottom: 4px; font-size: 1em; }
      section:first-child h3 { font-size: 1.2em; }
      p { margin-bottom: 6px; }
    `,
  ];

  override render() {
    const { host } = this;
    const { t, world } = host;
    const servers = renderServers(host);
    const inferred = [world, ...world.servers].some(({ diagnosis }) => diagnosis?.inferred);
    return html`<section>${renderEnsemble(host)}</section>
      <section>
        ${servers.length > 0 ? html`<h2>${t("diagnosis.servers")}</h2>${servers}` : nothing}
        ${inferred ? html`<p class="note">${t("diagnosis.inferred")}</p>` : nothing}
      </section>`;
  }
}

function renderEnsemble(host: Host) {
  const { t, world } = host;
  const { service, diagnosis } = world;
  if (service.leader !== noSeat) {
    return html`<h2>${t("diagnosis.ensemble")}</h2><article class="well">
      <h3>${t("diagnosis.led", { id: host.id(service.leader) })}</h3><p>${serviceText(world, host.time, t)}</p>
    </article>`;
  }
  const begun = world.servers.some(({ phase }) => phase !== "Down");
  const silent = html`<p>${begun ? t("diagnosis.unknown") : t("core.standing.allDown")}</p>`;
  return html`<h2>${t("diagnosis.question")}</h2>${diagnosis ? renderFinding(host, findingOf(host, diagnosis)) : silent}`;
}

/** The servers without a leader, with those that have the same trouble together. */
function renderServers(host: Host) {
  const { t, world } = host;
  const whole = world.diagnosis && findingOf(host, world.diagnosis);
  const troubled = world.servers.flatMap(({ seat, diagnosis }) =>
    diagnosis ? [{ seat, finding: findingOf(host, diagnosis) }] : [],
  );
  // Backoffs differ by server in nothing but a few milliseconds.
  const alike = Map.groupBy(troubled, ({ finding }) => (finding.next ? finding.title : finding.title + finding.cause));
  return [...alike.values()].map((same) => {
    const seats = same.map(({ seat }) => seat);
    const who = t("diagnosis.who", { count: seats.length, ids: idsOf(world, seats, t) });
    const { finding } = same.reduce((a, b) => (b.finding.next < a.finding.next ? b : a));
    const title = t("diagnosis.theirs", { who, title: finding.title });
    if (finding.cause !== whole?.cause) return renderFinding(host, { ...finding, title });
    return html`<article class=${finding.passing ? "passing" : ""}><h3>${title}</h3></article>`;
  });
}

function renderFinding(host: Host, { title, cause, fix, passing, remedies, next }: Finding) {
  const { t } = host;
  const act = (action: string) =>
    host.act(action).catch(async (cause) => host.notify(await host.explain(failureOf(cause))));
  const canSkip = next > host.time && (host.source === "simulation" || next <= host.end);
  return html`<article class=${passing ? "passing" : ""}>
    <h3>${title}</h3>
    <p>${decorate(host, cause)}</p>
    <p><b>${t("diagnosis.fix")}</b> ${decorate(host, fix)}</p>
    <div class="row">
      ${remedies.map(({ label, action }) => html`<button @click=${() => act(action)}>${label}</button>`)}
      ${canSkip ? html`<button @click=${() => host.seek(next)}>${t("diagnosis.skip", { time: formatTime(next) })}</button>` : nothing}
    </div>
  </article>`;
}
