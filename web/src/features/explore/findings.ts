import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../words/catalogue.ts";
import { count, type Pen } from "./charts.ts";
import type { Request, Survey } from "./methods.ts";

/** The answer in a sentence. For a broken rule it claims nothing until the search is `complete`. */
export function verdict(survey: Survey, { rule, chaos }: Request, complete: boolean, t: Translate): string {
  const values = { runs: count(survey.runs), failures: count(survey.failures) };
  if (!rule) {
    const unfinished = survey.findings.some(({ finding }) => finding === "exhausted");
    if (survey.failures > 0) return t("explore.verdict.failed", values);
    return t(chaos && !unfinished ? "explore.verdict.settled" : "explore.verdict.safe", values);
  }
  if (!complete) return t("explore.verdict.partial", values);
  if (survey.sameQuorum) return t("explore.verdict.sameQuorum");
  if (!survey.worst) return t("explore.verdict.harmless", values);
  return t(survey.violations > 0 ? "explore.verdict.unsafe" : "explore.verdict.costly", values);
}

export function findings(survey: Survey, { chaos }: Request, { t, open }: Pen): unknown {
  const items = (survey.points ?? [{ ...survey, value: "" }]).flatMap((point, index) =>
    point.findings.map(({ finding, failure, runs, example }) => {
      const what = [point.value, t(`explore.finding.${finding}`)].filter(Boolean).join(" · ");
      return html`<li><button class="found" @click=${() => open(index, example, what, chaos ? finding : undefined)}>
        <span class=${failure ? "bad" : ""}>${what}</span><span class="muted">${t("explore.inRuns", { count: runs, runs: count(runs) })}</span></button></li>`;
    }),
  );
  return items.length > 0 ? html`<ul>${items}</ul>` : nothing;
}

/** Says what kept a broken rule from breaking safety. */
export function safeguards({ safeguards }: Survey, t: Translate): TemplateResult {
  const caught = safeguards.map(
    ({ safeguard, ...counts }) =>
      html`<p>${t(`explore.safeguard.${safeguard}`)} <span class="muted">${t("explore.caught", counts)}</span></p>`,
  );
  return html`<section><h2>${t("explore.safeguards")}</h2>${caught.length > 0 ? caught : html`<p>${t("explore.noSafeguard")}</p>`}</section>`;
}
