import { html, nothing, svg, type TemplateResult } from "lit";
import "../stage/stage.ts";
import "./caption.ts";
import "./controls.ts";
import { icons } from "./icons.ts";
import type { PlaygroundHost } from "./playground-host.ts";

/** A scenario that could not be loaded, as the reader is told. */
export interface Problem {
  text: string;
  /** The line that it is about. */
  excerpt?: string;
}

export interface FrameOptions {
  /** The panels that have tabs. */
  tabs: string[];
  poster?: string;
  problem?: Problem;
  retry(): void;
}

const placeholder = html`<svg viewBox="-13 -13 26 24" aria-hidden="true">${[0, 72, 144, 216, 288].map(
  (angle) => svg`<circle cy="-10" r="2.4" transform="rotate(${angle})"/>`,
)}</svg>`;

/** Everything inside the element's border. */
export function renderFrame(host: PlaygroundHost, options: FrameOptions): TemplateResult {
  const { hidden, controls, shown, worded } = host;
  const bar = worded && [...controls].some((control) => control !== "actions");
  const caption =
    worded && !hidden.has("caption") ? html`<fle-caption part="caption" .host=${host}></fle-caption>` : nothing;
  const lesson = shown.lesson?.element
    ? html`<div class="lesson" part="lesson">${shown.lesson.element}</div>`
    : nothing;
  const below = html`${caption}${lesson}<slot name="invitation"></slot>`;
  return html`
    ${host.source === "none" && (!options.problem || options.poster) ? renderPoster(options) : nothing}
    <slot name="header"></slot>
    <div class="body">
      ${hidden.has("stage") ? nothing : html`<div class="main">${renderScene(host)}${below}</div>`}
      ${worded && (options.tabs.length > 0 || host.panel) ? renderSide(host, options.tabs) : nothing}
    </div>
    ${hidden.has("stage") ? below : nothing}
    ${bar ? html`<fle-controls part="controls" .host=${host}></fle-controls>` : nothing}
    ${renderMessage(host, options)}${renderDialog(host)}`;
}

/** It lies over the whole frame, so that it does not move when the controls appear. */
function renderPoster({ poster }: FrameOptions): TemplateResult {
  const picture = poster ? html`<img src=${poster} alt="" loading="lazy">` : placeholder;
  return html`<div class="poster" part="poster"><slot name="poster">${picture}</slot></div>`;
}

function renderScene(host: PlaygroundHost): TemplateResult {
  if (host.source === "none" || !host.worded) return html`<div class="scene"></div>`;
  const openNetwork = ({ currentTarget }: Event) => {
    const { offsetLeft, offsetTop } = currentTarget as HTMLElement;
    host.openMenu({ target: { kind: "network" }, x: offsetLeft, y: offsetTop, clearance: 4 });
  };
  const label = host.t("core.controls.network");
  return html`<div class="scene">
    <fle-stage part="stage" .host=${host}></fle-stage>
    ${
      host.offersActions && host.setup.members.length > 1
        ? html`<button class="network quiet" aria-haspopup="dialog" aria-label=${label} @click=${openNetwork}>${icons.network}<span>${label}</span></button>`
        : nothing
    }
    ${host.shown.menu?.element}
  </div>`;
}

function renderSide(host: PlaygroundHost, tabs: string[]): TemplateResult {
  const { t, panel } = host;
  const staged = !host.hidden.has("stage");
  const toggle = (name: string) => (name === panel && staged ? host.close(name) : host.open(name));
  const shut = ({ currentTarget }: Event) => {
    (currentTarget as Element).parentElement?.querySelector<HTMLElement>("[aria-expanded=true]")?.focus();
    host.close(panel);
  };
  const strip = html`<div class="tabs" part="tabs" role="group" aria-label=${t("core.controls.panels")}>
    ${tabs.map((name) => html`<button class="quiet" aria-expanded=${name === panel} @click=${() => toggle(name)}>${t(`core.feature.${name}`)}</button>`)}
    ${panel && staged ? html`<button class="quiet shut" aria-label=${t("core.controls.closePanel")} @click=${shut}>${icons.close}</button>` : nothing}
  </div>`;
  // A panel needs a run to show, but for the editor, which is where a broken one is mended.
  const content = host.source !== "none" || panel === "editor" ? host.shown.panel?.element : nothing;
  return html`<div class="side ${panel ? "open" : ""}">
    ${tabs.length > (staged ? 0 : 1) ? strip : nothing}
    ${panel ? html`<div class="panel" part="panel" role="group" tabindex="0" aria-label=${t(`core.feature.${panel}`)}>${content}</div>` : nothing}
  </div>`;
}

function renderMessage(host: PlaygroundHost, { problem, retry }: FrameOptions): TemplateResult | typeof nothing {
  const { t, failure, message } = host;
  const trouble = failure ? { text: t("core.failure.engine", { message: failure.message }) } : problem;
  if (trouble) {
    return html`<div class="message bad" part="message" role="alert">
      <div>${trouble.text}${trouble.excerpt ? html`<pre>${trouble.excerpt}</pre>` : nothing}</div>
      ${trouble.excerpt || !host.worded ? nothing : html`<button @click=${retry}>${t("core.failure.retry")}</button>`}
    </div>`;
  }
  if (!message) return nothing;
  return html`<div class="message" part="message" role="alert">
    <div>${message}</div><button class="quiet" aria-label=${t("core.close")} @click=${() => host.notify("")}>${icons.close}</button>
  </div>`;
}

function renderDialog(host: PlaygroundHost): TemplateResult | typeof nothing {
  const { name, element } = host.shown.dialog ?? {};
  if (!name || !element) return nothing;
  // Closing it natively gives the focus back to what had it.
  const shut = ({ currentTarget }: Event) => (currentTarget as Element).closest("dialog")?.close();
  return html`<dialog part="dialog" aria-labelledby="title" @close=${() => host.close(name)}>
    <div class="row">
      <h2 id="title">${host.t(`core.feature.${name}`)}</h2>
      <button class="quiet" aria-label=${host.t("core.close")} @click=${shut}>${icons.close}</button>
    </div>
    ${element}
  </dialog>`;
}
