import { html, nothing, type TemplateResult } from "lit";
import type { Language, Translate } from "../words/catalogue.ts";
import type { Link } from "./link.ts";
import type { Person } from "./protocol.ts";

/** What the page gives each of its screens. */
export interface Shell {
  readonly t: Translate;
  readonly language: Language;
  readonly theme?: string;
  changed(): void;
  show(view: View): void;
}

export interface View {
  render(): unknown;
}

export function nameOf(t: Translate, person: Person): string {
  return person.name || t("workshop.guest", { number: person.number });
}

/** Says how the link is, unless all is well. */
export function linkStatus(t: Translate, { state, refusal }: Link): TemplateResult {
  const waiting = state === "connecting" || state === "mending";
  return html`<div role="status">
    ${waiting ? html`<p class="banner">${t(`workshop.link.${state}`)}</p>` : nothing}
    ${
      refusal && !waiting
        ? html`<p class="banner trouble">${t(`workshop.refusal.${refusal.code}`)} ${refusal.detail}
            ${state === "ended" ? html`<a href=${location.href}>${t("workshop.link.again")}</a> <a href="workshop">${t("workshop.link.other")}</a>` : nothing}
          </p>`
        : nothing
    }
  </div>`;
}
