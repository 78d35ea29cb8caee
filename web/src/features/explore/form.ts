import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../words/catalogue.ts";
import { formatDuration } from "../../words/format.ts";
import type { Request } from "./methods.ts";

const modes = ["outcomes", "chaos", "break"] as const;
const rules = ["ids-only", "half-quorum", "no-wait", "no-rounds", "forget-epoch"];
const runCounts = [100, 1000, 10_000, 100_000];
const spreads = [0, 100e3, 500e3, 2e6];
const settings = ["size", "latency", "spread", "tickTime", "syncLimit"];

/** What the reader has asked for. */
export class Choices {
  mode: (typeof modes)[number] = "outcomes";
  runs = 1000;
  spread = 0;
  setting = "";
  values = "";
  /** No rule is broken until the reader picks one. */
  rule = "";
  ownEnsemble = false;

  request(text: string): Request {
    const { mode, runs, spread, setting, values, rule } = this;
    if (mode === "break") return { text: this.ownEnsemble ? text : "", runs, spread: 0, chaos: true, rule, sweep: "" };
    return { text, runs, spread, chaos: mode === "chaos", rule: "", sweep: setting && `${setting}=${values}` };
  }
}

type Choose = (change: Partial<Choices>) => void;

function select<T extends string | number>(
  label: string,
  options: readonly T[],
  chosen: T,
  word: (option: T) => string,
  choose: (option: T) => void,
): TemplateResult {
  return html`<label class="field">${label}<select @change=${({ target }: Event) => choose(options[(target as HTMLSelectElement).selectedIndex])}>
    ${options.map((option) => html`<option .selected=${option === chosen}>${word(option)}</option>`)}
  </select></label>`;
}

export function renderChoices(choices: Choices, t: Translate, choose: Choose): TemplateResult {
  const { mode } = choices;
  return html`<div class="modes" role="group" aria-label=${t("explore.modes")}>
      ${modes.map((each) => html`<button type="button" aria-pressed=${each === mode} @click=${() => choose({ mode: each })}>${t(`explore.mode.${each}`)}</button>`)}
    </div>
    <p class="muted">${t(`explore.about.${mode}`)}</p>
    ${mode === "break" ? renderRules(choices, t, choose) : nothing}
    <div class="fields">
      ${select(
        t("explore.runs"),
        runCounts,
        choices.runs,
        (runs) => runs.toLocaleString("en"),
        (runs) => choose({ runs }),
      )}
      ${mode === "break" ? renderScope(choices, t, choose) : renderSweep(choices, t, choose)}
    </div>`;
}

function renderRules(choices: Choices, t: Translate, choose: Choose): TemplateResult {
  return html`<fieldset><legend>${t("explore.notReal")}</legend>
    ${rules.map(
      (
        rule,
      ) => html`<label><input type="radio" name="rule" required .checked=${rule === choices.rule} @change=${() => choose({ rule })}>
        <span>${t(`explore.rule.${rule}`)}${rule === choices.rule ? html`<small>${t(`explore.realRule.${rule}`)}</small>` : nothing}</span></label>`,
    )}
  </fieldset>`;
}

function renderScope(choices: Choices, t: Translate, choose: Choose): TemplateResult {
  const word = (scope: string) => t(`explore.scope.${scope}`);
  return select(t("explore.searchIn"), ["varied", "own"], choices.ownEnsemble ? "own" : "varied", word, (scope) =>
    choose({ ownEnsemble: scope === "own" }),
  );
}

function renderSweep(choices: Choices, t: Translate, choose: Choose): TemplateResult {
  const spreadWord = (spread: number) => (spread ? formatDuration(spread) : t("explore.none"));
  const settingWord = (setting: string) => t(setting ? `explore.setting.${setting}` : "explore.none");
  const typed = ({ target }: Event) => choose({ values: (target as HTMLInputElement).value });
  const values = html`<label class="field wide">${t("explore.values")}
    <input .value=${choices.values} autocapitalize="off" spellcheck="false" placeholder=${t("explore.usualValues")} @input=${typed}></label>`;
  return html`${select(t("explore.setting.spread"), spreads, choices.spread, spreadWord, (spread) => choose({ spread }))}
    ${select(t("explore.sweep"), ["", ...settings], choices.setting, settingWord, (setting) => choose({ setting, values: "" }))}
    ${choices.setting ? values : nothing}`;
}
