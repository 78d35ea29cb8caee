import { html, nothing, type TemplateResult } from "lit";
import { FeatureElement } from "../feature.ts";
import { openFiles } from "../open/index.ts";
import type { Checked, Ensemble, Failover, Finding, NamedBytes, Tolerance } from "./importer.ts";
import { reportStyles } from "./styles.ts";

export const sections = ["finding", "open"];

export interface ReportData extends Checked {
  files: NamedBytes[];
}

type Part = TemplateResult | typeof nothing;

/** What `fleplay check` prints, with a button wherever a scenario shows the claim. */
export default class ReportPanel extends FeatureElement<ReportData> {
  static override styles = [FeatureElement.styles, reportStyles];

  readonly #lines = new Map<string, string[]>();

  protected override hostChanged(change: string): void {
    if (change === "look" || change === "run") this.requestUpdate();
  }

  override render(): Part {
    if (!this.data) return nothing;
    const { t } = this.host;
    const { report, refusal, files } = this.data;
    const ensemble = report?.ensemble;
    const verdict = report ? (report.ok ? "ok" : "broken") : "unreadable";
    return html`
      <p class="verdict ${report?.ok ? "good" : "bad"}" role="status">${t(`report.verdict.${verdict}`)}</p>
      ${ensemble?.tolerance && !report?.ok && this.host.text === ensemble.scenario ? html`<p>${t("report.asMeant")}</p>` : nothing}
      <p class="muted mono">${files.map(({ name }) => name).join(", ")}</p>
      ${this.#findings(report?.findings ?? (refusal ? [refusal] : []))}
      ${ensemble?.tolerance ? this.#tolerance(ensemble, ensemble.tolerance) : nothing}
      ${ensemble ? [this.#failovers(ensemble), this.#members(ensemble)] : nothing}
      <footer>
        <button @click=${() => this.renderRoot.querySelector("input")?.click()}>${t("report.addFiles")}</button>
        <input type="file" multiple hidden @change=${this.#add}>
        <p class="muted">${t("report.private")}</p>
      </footer>`;
  }

  #add = (event: Event): void => {
    const chosen = [...((event.target as HTMLInputElement).files ?? [])];
    if (chosen.length > 0) void openFiles(this.host, chosen, this.data?.files);
  };

  #show(scenario: string | undefined, about: string, label = this.host.t("report.show")): Part {
    if (!scenario) return nothing;
    return html`<button aria-label=${this.host.t("report.showThis", { label, about })}
      aria-pressed=${this.host.text === scenario}
      @click=${() => this.#play(scenario)}>${label}</button>`;
  }

  /** Plays a scenario from just before its last action, which is the one that makes its point. */
  async #play(scenario: string): Promise<void> {
    await this.host.load(scenario, { play: false });
    await this.host.seek(Math.max(0, (this.host.setup.actions.at(-1)?.at ?? 0) - 1000));
    this.host.play();
  }

  #claim(text: string, scenario?: string): Part {
    return html`<li class="claim"><span>${text}</span>${this.#show(scenario, text)}</li>`;
  }

  #findings(findings: Finding[]): Part {
    const { t } = this.host;
    return html`<section>
      <h2>${t("report.findings")}</h2>
      ${findings.length === 0 ? html`<p>${t("report.noFindings")}</p>` : html`<ul>${findings.map((each) => this.#finding(each))}</ul>`}
    </section>`;
  }

  #finding(finding: Finding): Part {
    const { t } = this.host;
    const { severity, file = "", line } = finding;
    const text = t(`finding.${finding.code}`, finding.values);
    return html`<li class="finding">
      <div class="claim">
        <span><span class="severity ${severity}">${t(`report.severity.${severity}`)}</span>
          <span class="muted">${line ? t("report.place", { file, line }) : file}</span></span>
        ${this.#show(finding.scenario, text)}
      </div>
      <p>${text}</p>
      ${line ? this.#source(file, line) : nothing}
    </li>`;
  }

  /** Quotes a line, with any spaces at its end made visible. */
  #source(name: string, number: number): Part {
    if (!this.#lines.has(name)) {
      const data = this.data?.files.find((file) => file.name === name)?.data;
      this.#lines.set(name, new TextDecoder().decode(data).split(/\r\n?|\n/));
    }
    const line = (this.#lines.get(name)?.[number - 1] ?? "").trimStart().slice(0, 400);
    if (line === "" || line.includes("\0")) return nothing;
    const text = line.trimEnd();
    const spaces = "·".repeat(line.length - text.length);
    return html`<pre class="source">${text}${spaces ? html`<mark>${spaces}</mark>` : nothing}</pre>`;
  }

  #tolerance({ servers }: Ensemble, tolerance: Tolerance): Part {
    const { t } = this.host;
    const { survives, anyVoters, fatalSets, more, fatalGroups: groups } = tolerance;
    const size = survives + 1;
    const voters = servers.filter(({ observer }) => !observer).length;
    const sets = fatalSets.map((set) => this.#show(set.scenario, t("report.loseThese"), set.servers.join(" + ")));
    return html`<section>
      <h2>${survives === 0 ? t("report.survivesNone") : t("report.survives", { count: survives })}</h2>
      ${this.data?.report?.ok ? nothing : html`<p class="muted">${t("report.onceFixed")}</p>`}
      <ul>
        ${
          anyVoters
            ? this.#claim(t("report.anyVoters", { size, count: voters }), fatalSets[0]?.scenario)
            : html`<li>${t("report.fatalSets")}
                <div class="row sets">${sets}${more ? html`<span class="muted">${t("report.moreSets")}</span>` : nothing}</div></li>`
        }
        ${groups && groups.size > 1 ? this.#claim(t("report.survivesGroups", { count: groups.size - 1 })) : nothing}
        ${groups ? this.#claim(t("report.fatalGroups", { size: groups.size, groups: groups.among.join(", ") }), groups.scenario) : nothing}
      </ul>
    </section>`;
  }

  #failovers({ crash, partition }: Ensemble): Part {
    if (!crash) return nothing;
    const { t, language } = this.host;
    const row = (cause: string, failover: Failover | null): Part => {
      if (!failover) return nothing;
      const digits = failover.seconds < 1 ? 2 : 1;
      const seconds = failover.seconds.toLocaleString(language, { maximumFractionDigits: digits });
      const result = t(`report.outcome.${failover.outcome}`, { seconds, leader: failover.leader });
      return this.#claim(t(`report.after.${cause}`, { result }), failover.scenario);
    };
    return html`<section>
      <h2>${t("report.failover")}</h2>
      <ul>${row("crash", crash)}${row("partition", partition)}</ul>
      <p class="muted">${t("report.simulated")}</p>
    </section>`;
  }

  #members({ servers, tickTime, initLimit, syncLimit, scenario }: Ensemble): Part {
    const { t } = this.host;
    const role = ({ observer, group, weight }: Ensemble["servers"][number]): string => {
      if (observer) return t("report.observer");
      return group === null ? t("report.voter") : t("report.grouped", { group, weight });
    };
    return html`<section>
      <h2>${t("report.ensemble")}</h2>
      <table>
        <thead><tr><th>id</th><th>${t("report.host")}</th><th>${t("report.role")}</th></tr></thead>
        <tbody>${servers.map((server) => html`<tr><td>${server.id}</td><td class="mono">${server.name}</td><td>${role(server)}</td></tr>`)}</tbody>
      </table>
      <div class="claim">
        <span class="mono">tickTime=${tickTime} initLimit=${initLimit} syncLimit=${syncLimit}</span>
        ${this.#show(scenario, t("report.start"))}
      </div>
    </section>`;
  }
}
