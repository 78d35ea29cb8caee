import { html, nothing, type TemplateResult } from "lit";
import type { PlaygroundHost } from "../../element/playground-host.ts";
import type { Target } from "../../stage/hit.ts";

/** What the contents of a menu are given. */
export interface Menu {
  host: PlaygroundHost;
  /** Takes the action, and closes the menu unless it has a mistake. */
  act(action: string): void;
  /** Turns to another target. */
  show(target: Target): void;
  close(): void;
}

export interface Contents {
  title: string;
  body: TemplateResult;
}

function allowed({ host }: Menu, action: string): boolean {
  return host.offersActions && host.canAct(action.split(" ")[0]);
}

export function actionButton(menu: Menu, label: string, action: string, style = ""): TemplateResult | typeof nothing {
  return allowed(menu, action)
    ? html`<button class=${style} @click=${() => menu.act(action)}>${label}</button>`
    : nothing;
}

export interface Field {
  label: string;
  value: string;
}

/** A few fields and a button. The engine reads what is typed, and names any mistake. */
export function actionForm(
  menu: Menu,
  label: string,
  fields: Field[],
  write: (values: string[]) => string,
): TemplateResult | typeof nothing {
  if (!allowed(menu, write(fields.map(({ value }) => value)))) return nothing;
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const inputs = [...(event.target as HTMLFormElement).querySelectorAll("input")];
    // "30 ms" is one word in a scenario, and no value may begin another action or a comment.
    menu.act(write(inputs.map(({ value }) => value.replace(/[\s;#]/g, ""))));
  };
  return html`<form @submit=${submit}>
    ${fields.map(
      (field) =>
        html`<label>${field.label}<input required value=${field.value} autocomplete="off" autocapitalize="off" spellcheck="false"></label>`,
    )}
    <button>${label}</button>
  </form>`;
}

/** A time as a scenario has it. A bare number that the reader types is taken as milliseconds. */
export function timeWord(typed: string | number): string {
  if (typeof typed === "number") return `${typed / 1000}ms`;
  return /^[\d.]+$/.test(typed) ? `${typed}ms` : typed;
}
