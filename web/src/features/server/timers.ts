import { css, html, type TemplateResult } from "lit";
import type { FleEvent } from "../../events/event.ts";
import type { Server } from "../../events/world.ts";
import type { Host } from "../../host.ts";
import { idsOf } from "../../words/describe.ts";
import { formatDuration } from "../../words/format.ts";
import { decorate } from "../glossary/index.ts";

export const timerStyles = css`
  .timer { display: grid; grid-template-columns: 1fr auto; gap: 2px 10px; margin-bottom: 8px; }
  .timer .left { color: var(--muted); font-variant-numeric: tabular-nums; }
  .timer .bar { grid-column: 1 / -1; height: 4px; border-radius: 2px; background: var(--accent); transform-origin: left; }
`;

/** The one timer of its main thread, and those of its calls. `showTimeLeft` fills in what changes with every frame. */
export function renderTimers(host: Host, { timer, dials }: Server): TemplateResult {
  const { t } = host;
  const row = ({ at, duration }: FleEvent, text: string) =>
    html`<div class="timer" data-ends=${at + duration} data-duration=${duration}>
      <span>${decorate(host, text)}</span><span class="left"></span><i class="bar"></i>
    </div>`;
  // A pause between two dials is over once the next has begun.
  const rows = timer && !dials.quorum.some(Boolean) ? [row(timer, t(`server.timer.${timer.reason}`))] : [];
  for (const port of ["election", "quorum"] as const) {
    const calls = dials[port].filter((dial) => dial !== undefined);
    const peers = calls.map(({ peer }) => peer);
    const [first] = calls.toSorted((a, b) => a.at - b.at);
    if (first) rows.push(row(first, t(`server.timer.${port}`, { ids: idsOf(host.world, peers, t) })));
  }
  return html`<h2>${t("server.timer.title")}</h2>${rows.length > 0 ? rows : html`<p class="muted">${t("server.none")}</p>`}`;
}

export function showTimeLeft(root: ParentNode | undefined, { time, t }: Host): void {
  for (const timer of root?.querySelectorAll<HTMLElement>(".timer") ?? []) {
    const duration = Number(timer.dataset.duration);
    const left = Math.min(Math.max(0, Number(timer.dataset.ends) - time), duration);
    const [, text, bar] = timer.children as HTMLCollectionOf<HTMLElement>;
    text.textContent = t("server.timer.left", { left: formatDuration(left), time: formatDuration(duration) });
    bar.style.transform = `scaleX(${left / (duration || 1)})`;
  }
}
