import { css, html, nothing } from "lit";
import { icon } from "../../element/icons.ts";
import type { Change } from "../../host.ts";
import { FeatureElement } from "../feature.ts";
import { finishedLessons, fragmentOf, groups } from "./library.ts";

const chevron = icon("M6 8.5l4 4 4-4");
const tick = icon("M4.5 10.5l3.5 3.5 7.5-8");

/** The header's list of lessons. Each is a plain link, which the page follows. */
export class Menu extends FeatureElement {
  static override styles = [
    FeatureElement.styles,
    css`
      button { gap: 0; padding-right: 4px; }
      [popover] { inset: 48px auto auto 8px; width: min(100vw - 16px, 900px); max-height: calc(100dvh - 56px); padding: 10px 8px; border: 1px solid var(--line); border-radius: 12px; background: var(--background); color: inherit; box-shadow: 0 8px 28px #0003; white-space: normal; }
      .groups { columns: 270px; column-gap: 8px; }
      section { padding-bottom: 10px; break-inside: avoid; }
      h2 { margin: 0; padding: 4px 10px; color: var(--muted); font-size: 12px; }
      ul { margin: 0; padding: 0; list-style: none; }
      a.button { display: flex; justify-content: space-between; color: inherit; }
      a.button[aria-current] { color: var(--accent); font-weight: 600; }
      .good { display: flex; }
    `,
  ];

  protected override hostChanged(change: Change): void {
    if (change === "look") this.requestUpdate();
  }

  #chosen(name: string, { ctrlKey, metaKey, shiftKey }: MouseEvent): void {
    if (ctrlKey || metaKey || shiftKey) return;
    this.renderRoot.querySelector<HTMLElement>("[popover]")?.hidePopover();
    if (location.hash !== fragmentOf(name)) return;
    // The address stays as it is, so the page will not notice.
    this.host.close("lessons");
    this.host.open("lessons", name);
  }

  override render() {
    const { t } = this.host;
    const finished = finishedLessons();
    const item = (name: string) => html`<li>
      <a class="button quiet" href=${fragmentOf(name)} aria-current=${location.hash === fragmentOf(name) ? "page" : nothing}
        @click=${(event: MouseEvent) => this.#chosen(name, event)}>
        ${t(`lessons.title.${name}`)}
        ${finished.includes(name) ? html`<span class="good" role="img" aria-label=${t("lessons.finished")}>${tick}</span>` : nothing}
      </a>
    </li>`;
    return html`<button class="quiet" popovertarget="list">${t("lessons.menu")}${chevron}</button>
      <div id="list" popover @beforetoggle=${() => this.requestUpdate()}><div class="groups">
        ${Object.entries(groups).map(
          ([group, names]) =>
            html`<section><h2>${t(`lessons.group.${group}`)}</h2><ul>${names.map(item)}</ul></section>`,
        )}
      </div></div>`;
  }
}

/** The first screen's invitation to the tour. */
export class Invitation extends FeatureElement {
  static override styles = [
    FeatureElement.styles,
    css`
      :host { padding: 0 8px 12px; }
      :host([hidden]) { display: none; }
      a.button { padding: 6px 18px; border-color: var(--accent); border-radius: 99px; color: var(--accent); font-weight: 500; }
    `,
  ];

  protected override hostChanged(change: Change): void {
    if (change === "look") this.requestUpdate();
  }

  override render() {
    return html`<a class="button" href=${fragmentOf("tour")}>${this.host.t("lessons.invite")}</a>`;
  }
}
