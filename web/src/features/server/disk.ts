import { css, html, nothing, type TemplateResult } from "lit";
import type { Zxid } from "../../events/event.ts";
import type { Server } from "../../events/world.ts";
import type { Host } from "../../host.ts";
import { formatZxid } from "../../words/format.ts";
import { decorate } from "../glossary/index.ts";

export const diskStyles = css`
  .writes { display: flex; flex-wrap: wrap; gap: 4px; margin: 0 0 4px; padding: 0; font-size: 0.9em; list-style: none; }
  .writes li { padding: 1px 7px; border: 1px dashed var(--muted); border-radius: 5px; }
  .writes .committed { border: 1px solid var(--good); color: var(--good); }
`;

interface Stretch {
  first: Zxid;
  last: Zxid;
  committed: boolean;
}

/** A stretch of more writes than this is shown by its two ends. */
const longestSpelledOut = 6;
const mostStretches = 24;

/** The server's runs of writes, cut where what it knows to be committed ends. */
function stretchesOf({ writes, committed: upTo }: Server): Stretch[] {
  return writes.flatMap(({ first, last }) => {
    const { epoch } = first;
    const known = !upTo || upTo.epoch < epoch ? -1 : upTo.epoch > epoch ? Infinity : upTo.counter;
    const cut = (from: number, to: number, committed: boolean): Stretch[] => {
      const stretch = (a: number, b: number) => ({
        first: { epoch, counter: a },
        last: { epoch, counter: b },
        committed,
      });
      if (to - from >= longestSpelledOut) return [stretch(from, to)];
      return Array.from({ length: Math.max(0, to - from + 1) }, (_, place) => stretch(from + place, from + place));
    };
    return [
      ...cut(first.counter, Math.min(last.counter, known), true),
      ...cut(Math.max(first.counter, known + 1), last.counter, false),
    ];
  });
}

export function renderDisk(host: Host, server: Server): TemplateResult {
  const { t } = host;
  const { zxid, currentEpoch, acceptedEpoch } = server.disk;
  const all = stretchesOf(server);
  const shown = all.slice(-mostStretches);
  const item = ({ first, last, committed }: Stretch) =>
    html`<li class=${committed ? "committed" : ""}>${committed ? "✓ " : ""}${host.zxid(first)}${last.counter > first.counter ? ` … ${host.zxid(last)}` : ""}</li>`;
  const writes = html`<ul class="writes" aria-labelledby="writes">${all.length > shown.length ? html`<li>…</li>` : nothing}${shown.map(item)}</ul>
    <p class="note">${decorate(host, server.committed ? t("server.writes.key") : t("server.writes.unknown"))}</p>`;
  return html`<h2>${t("server.disk")}</h2>
    <dl>
      <dt>${decorate(host, t("server.lastZxid"))}</dt>
      <dd>${t("server.zxid", { ...zxid })} <code class="muted">${formatZxid(zxid, "hex")}</code></dd>
      <dt>${decorate(host, "currentEpoch")}</dt><dd>${currentEpoch}</dd>
      <dt>${decorate(host, "acceptedEpoch")}</dt><dd>${acceptedEpoch}</dd>
    </dl>
    <h2 id="writes">${t("server.writes.title")}</h2>
    ${all.length > 0 ? writes : html`<p class="muted">${t("server.writes.none")}</p>`}`;
}
