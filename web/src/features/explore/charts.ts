import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../words/catalogue.ts";
import { formatDuration } from "../../words/format.ts";
import type { Measure, Report, Survey } from "./methods.ts";

/** What every chart needs. */
export interface Pen {
  t: Translate;
  colourOf(id: number): string;
  /** Puts a run on the stage. `label` says what it is an example of. With a finding, it is shrunk first. */
  open(point: number, run: number, label: string, finding?: string): void;
}

export function count(runs: number): string {
  return runs.toLocaleString("en");
}

/** Never rounds to all or nothing. */
export function percent(part: number, whole: number): string {
  const share = (100 * part) / whole;
  if (part === whole) return "100%";
  return share < 0.1 ? "<0.1%" : `${Math.min(share, 99.9).toFixed(1)}%`;
}

function amount(measure: Measure, value: number): string {
  return measure.endsWith("Ms") ? formatDuration(value * 1000) : count(value);
}

/** An edge of a bar, which may need more figures than `amount` gives. */
function edge(measure: Measure, value: number): string {
  if (!measure.endsWith("Ms")) return count(value);
  return value < 1000 ? `${value} ms` : `${value / 1000} s`;
}

function winnerName(id: number, t: Translate): string {
  return id < 0 ? t("explore.noLeader") : t("core.stage.server", { id });
}

function shareWords(what: string, runs: number, whole: number, t: Translate): string {
  return t("explore.share", { what, count: runs, runs: count(runs), percent: percent(runs, whole) });
}

function figure(title: string, note: string, body: unknown): TemplateResult {
  return html`<section><h2>${title}</h2>${note ? html`<p class="note">${note}</p>` : nothing}${body}</section>`;
}

export function winners(report: Report, { t, colourOf, open }: Pen): TemplateResult {
  const rows = report.winners.map(({ id, runs, example }) => {
    const label = shareWords(winnerName(id, t), runs, report.runs, t);
    return html`<button class="line" aria-label=${label} title=${label} @click=${() => open(0, example, label)}>
      <span>${winnerName(id, t)}</span>
      <span class="track"><i .style=${`width:${(100 * runs) / report.runs}%;background:${colourOf(id)}`}></i></span>
      <span>${percent(runs, report.runs)}</span></button>`;
  });
  return figure(t("explore.winners"), "", rows);
}

export function histogram(report: Report, measure: Measure, { t, open }: Pen): TemplateResult {
  const { bars, median, p99, max, logarithmic } = report[measure];
  const title = t(`explore.measure.${measure}`);
  const whole = !measure.endsWith("Ms");
  const tallest = Math.max(...bars.map(({ runs }) => runs));
  const columns = bars.map(({ from, to, runs, example }) => {
    if (runs === 0) return html`<span></span>`;
    const last = whole ? to - 1 : to;
    const range = last === from ? edge(measure, from) : `${edge(measure, from)} – ${edge(measure, last)}`;
    const label = shareWords(`${title} ${range}`, runs, report.runs, t);
    return html`<button aria-label=${label} title=${label} @click=${() => open(0, example, label)}><i .style=${`height:${(100 * runs) / tallest}%`}></i></button>`;
  });
  const [low, high] = [bars[0].from, bars[bars.length - 1].to - Number(whole)];
  const figures = { median: amount(measure, median), p99: amount(measure, p99), max: amount(measure, max) };
  return figure(
    title,
    t("explore.figures", figures),
    html`<div class="plot" .style=${`max-width:${Math.max(bars.length, 2) * 56}px`}><div class="columns">${columns}</div>
      <div class="axis"><span>${edge(measure, low)}</span>${logarithmic ? html`<span>${t("explore.logarithmic")}</span>` : nothing}${high > low ? html`<span>${edge(measure, high)}</span>` : nothing}</div></div>`,
  );
}

/** A measure at each value of a sweep: a bar to the median, and a whisker to the 99th percentile. */
export function sweepBars({ points = [], setting }: Survey, measure: Measure, { t, open }: Pen): TemplateResult {
  const title = t(`explore.measure.${measure}`);
  const scale = 100 / (Math.max(...points.map((point) => point[measure].p99)) || 1);
  const rows = points.map((point, index) => {
    const { median, p99, max, medianRun } = point[measure];
    const figures = { median: amount(measure, median), p99: amount(measure, p99), max: amount(measure, max) };
    const label = `${t(`explore.setting.${setting}`)} ${point.value} · ${title} · ${t("explore.figures", figures)}`;
    return html`<button class="line" ?disabled=${point.runs === 0} aria-label=${label} title=${label} @click=${() => open(index, medianRun, label)}>
      <span>${point.value}</span>
      <span class="track"><i .style=${`width:${median * scale}%`}></i><b .style=${`width:${(p99 - median) * scale}%`}></b></span>
      <span>${figures.median}</span></button>`;
  });
  return figure(title, t("explore.whiskers"), rows);
}

export function sweepWinners({ points = [], setting }: Survey, { t, colourOf, open }: Pen): TemplateResult {
  const rows = points.map((point, index) => {
    const parts = point.winners.map(({ id, runs, example }) => {
      const what = `${t(`explore.setting.${setting}`)} ${point.value} · ${winnerName(id, t)}`;
      const label = shareWords(what, runs, point.runs, t);
      const text = runs < point.runs / 10 ? "" : id < 0 ? "–" : id;
      return html`<button aria-label=${label} title=${label} .style=${`flex-grow:${runs};background:${colourOf(id)}`} @click=${() => open(index, example, label)}>${text}</button>`;
    });
    return html`<div class="line"><span>${point.value}</span><span class="stack">${parts}</span></div>`;
  });
  return figure(t("explore.winners"), "", rows);
}
