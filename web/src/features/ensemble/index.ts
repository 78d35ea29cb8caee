import { css, html, nothing } from "lit";
import { failureOf } from "../../engine/client.ts";
import type { Member } from "../../engine/methods.ts";
import { FeatureElement } from "../feature.ts";
import { mostMembers, type Plan, regroup, resize, scenarioOf } from "./plan.ts";

/** Sets up another ensemble without writing its scenario. */
export default class Ensemble extends FeatureElement {
  static override styles = [
    FeatureElement.styles,
    css`
      form { display: grid; gap: 14px; }
      .fields { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 10px; align-items: end; }
      label { display: grid; gap: 2px; color: var(--muted); }
      input { width: 100%; color: var(--ink); }
      input:invalid { border-color: var(--bad); }
      .members { max-height: 230px; overflow: auto; }
      table { width: 100%; border-spacing: 0 3px; table-layout: fixed; }
      th { font-weight: 400; color: var(--muted); text-align: left; }
      td, th + th { padding-left: 6px; }
      p { margin: 0; }
    `,
  ];

  #plan!: Plan;
  #mistake = "";

  override connectedCallback(): void {
    this.#plan ??= structuredClone(this.host.setup);
    super.connectedCallback();
  }

  #number(value: number, min: number, max: number, set: (value: number) => void, label?: string) {
    const typed = ({ target }: Event) => {
      const input = target as HTMLInputElement;
      if (input.validity.valid) set(input.valueAsNumber);
      this.requestUpdate();
    };
    return html`<input type="number" required min=${min} max=${max} aria-label=${label ?? nothing} .value=${String(value)} @input=${typed}>`;
  }

  override render() {
    const { t } = this.host;
    const plan = this.#plan;
    const voters = plan.members.filter(({ observer }) => !observer);
    const observers = plan.members.length - voters.length;
    const groups = new Set(voters.map(({ group }) => group).filter(Boolean)).size;
    const field = (label: string, ...rest: [number, number, number, (value: number) => void]) =>
      html`<label>${label}${this.#number(...rest)}</label>`;
    const set = (change: Partial<Plan>) => Object.assign(plan, change);
    const size = (voters: number, observers: number) => {
      const members = resize(plan.members, voters, observers);
      set({
        members:
          groups > 0 && voters !== plan.members.filter(({ observer }) => !observer).length
            ? regroup(members, Math.min(groups, voters))
            : members,
      });
    };
    return html`<form @submit=${this.#submit}>
      <div class="fields">
        ${field(t("ensemble.voters"), voters.length, 1, mostMembers - observers, (count) => size(count, observers))}
        ${field(t("ensemble.observers"), observers, 0, mostMembers - voters.length, (count) => size(voters.length, count))}
        ${field(t("ensemble.groups"), groups, 0, voters.length, (count) => set({ members: regroup(plan.members, count) }))}
      </div>
      ${groups > 0 ? this.#table(voters) : html`<p class="muted">${t("ensemble.majority")}</p>`}
      <div class="fields">
        ${field("tickTime (ms)", plan.tickTime / 1000, 1, 600_000, (ms) => set({ tickTime: ms * 1000 }))}
        ${field("initLimit", plan.initLimit, 1, 10_000, (initLimit) => set({ initLimit }))}
        ${field("syncLimit", plan.syncLimit, 1, 10_000, (syncLimit) => set({ syncLimit }))}
      </div>
      ${this.#mistake ? html`<p class="bad" role="alert">${this.#mistake}</p>` : nothing}
      <div class="row"><button class="primary">${t("ensemble.apply")}</button><span class="muted">${t("ensemble.note")}</span></div>
    </form>`;
  }

  #table(voters: Member[]) {
    const { t } = this.host;
    return html`<p class="muted">${t("ensemble.hierarchy")}</p><div class="members"><table>
      <tr><th scope="col">${t("ensemble.voter")}</th><th scope="col">${t("ensemble.group")}</th><th scope="col">${t("ensemble.weight")}</th></tr>
      ${voters.map(
        (voter) => html`<tr><th scope="row">${t("core.stage.server", { id: voter.id })}</th>
          <td>${this.#number(voter.group, 1, voters.length, (group) => Object.assign(voter, { group }), t("ensemble.groupOf", { id: voter.id }))}</td>
          <td>${this.#number(voter.weight, 0, 1_000_000, (weight) => Object.assign(voter, { weight }), t("ensemble.weightOf", { id: voter.id }))}</td>
        </tr>`,
      )}
    </table></div>`;
  }

  async #submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    try {
      await this.host.load(scenarioOf(this.#plan), { play: true });
      this.host.close("lessons");
      this.host.close("ensemble");
    } catch (cause) {
      this.#mistake = await this.host.explain(failureOf(cause));
      this.requestUpdate();
    }
  }
}
