import { css, html, nothing } from "lit";
import { icons } from "../../element/icons.ts";
import { Part } from "../../element/part.ts";
import type { MenuRequest } from "../../element/playground-host.ts";
import { failureOf } from "../../engine/client.ts";
import type { Change } from "../../host.ts";
import type { Target } from "../../stage/hit.ts";
import { clamp } from "../../stage/layout.ts";
import type { Contents, Menu } from "./menu.ts";
import { linkMenu, networkMenu } from "./network.ts";
import { serverMenu } from "./server.ts";
import { voteMenu } from "./vote.ts";

const margin = 6;

/** The actions on one thing, beside that thing. */
export default class Actions extends Part<MenuRequest> implements Menu {
  static override styles = [
    Part.styles,
    css`
      :host { position: absolute; z-index: 2; top: 0; left: 0; box-sizing: border-box; width: min(296px, 100% - 12px); max-height: max(100% - 12px, 230px); overflow: auto; border: 1px solid var(--line); border-radius: 12px; background: var(--background); box-shadow: 0 8px 28px #0003; }
      [role="dialog"] { display: grid; gap: 8px; padding: 4px 12px 12px; outline: 0; }
      .top { flex-wrap: nowrap; justify-content: space-between; margin: 0 -8px -4px 0; }
      h2 { min-width: 0; margin: 0; overflow-wrap: anywhere; }
      p { margin: 0; }
      form { display: flex; flex-wrap: wrap; align-items: end; gap: 6px; }
      label { flex: 1; display: grid; min-width: 56px; font-size: 12px; color: var(--muted); }
      label > :is(input, select) { width: 100%; font-size: 14px; color: var(--ink); }
      fieldset { width: 100%; max-height: 150px; margin: 0; padding: 0; overflow: auto; border: 0; }
      legend { padding: 0 0 4px; font-size: 12px; color: var(--muted); }
      .chip { flex: none; display: flex; align-items: center; gap: 4px; min-width: 0; min-height: 32px; padding: 0 8px 0 6px; border-radius: 8px; background: var(--surface); font-size: 14px; color: var(--ink); }
      .chip input { width: auto; margin: 0; }
      .hint { flex: 1; align-self: center; font-size: 12px; line-height: 1.2; }
      summary { padding: 3px 0; color: var(--muted); }
      details > :not(summary) { margin-top: 6px; }
      .link { justify-self: start; min-height: 26px; margin-left: -6px; padding: 0 5px; color: var(--accent); }
      dl { display: grid; grid-template-columns: auto 1fr; gap: 1px 14px; margin: 0; }
      dt { color: var(--muted); }
      dd { margin: 0; font-weight: 600; }
    `,
  ];

  #target?: Target;
  #mistake = "";
  #opener?: Element | null;
  /** Playback that was paused to keep a vote in flight, and goes on when the menu closes. */
  #held = false;
  #listening?: AbortController;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#opener = this.host.element.shadowRoot?.activeElement;
    this.#opener = this.#opener?.shadowRoot?.activeElement ?? this.#opener;
    this.#listening = new AbortController();
    const pressed = (event: Event) => event.composedPath().includes(this) || this.host.close("actions");
    document.addEventListener("pointerdown", pressed, { signal: this.#listening.signal });
    const resizes = new ResizeObserver(() => this.#place());
    for (const element of [this, this.parentElement]) if (element) resizes.observe(element);
    this.#listening.signal.addEventListener("abort", () => resizes.disconnect());
    if (this.data) this.show(this.data.target);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listening?.abort();
    this.#letGo();
  }

  #letGo(): void {
    if (this.#held) this.host.play();
    this.#held = false;
  }

  protected override hostChanged(change: Change): void {
    // Its target belongs to the run that it was opened on.
    if (change === "run") this.close();
    else super.hostChanged(change);
  }

  async show(target: Target): Promise<void> {
    const { host } = this;
    this.#target = target;
    this.#mistake = "";
    if (target.kind !== "server" && host.source !== "live") {
      this.#held ||= host.playing;
      host.pause();
    }
    if (target.kind === "vote") this.#catch(target.sent);
    this.requestUpdate();
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>("[role=dialog]")?.focus({ preventScroll: true });
  }

  /** A vote that arrived while the reader reached for it is put back in the air. */
  #catch(sent: number): void {
    const { store, time, source } = this.host;
    const end = store.partnerOf(sent);
    if (source !== "live" && end >= 0 && store.timeOf(end) <= time)
      this.host.seek(store.timeOf(sent) * 0.2 + store.timeOf(end) * 0.8);
  }

  async act(action: string): Promise<void> {
    try {
      await this.host.act(action);
      this.close();
    } catch (cause) {
      if (failureOf(cause).fatal) this.host.attempt(Promise.reject(cause));
      this.#mistake = await this.host.explain(failureOf(cause));
      this.requestUpdate();
    }
  }

  close(): void {
    if (this.host.shown.menu?.element !== this) return;
    if (this.#opener instanceof HTMLElement && this.matches(":focus-within"))
      this.#opener.focus({ preventScroll: true });
    this.#letGo();
    this.host.close("actions");
  }

  #contents(target: Target): Contents {
    switch (target.kind) {
      case "server":
        return serverMenu(this.#menu, target.seat);
      case "link":
        return linkMenu(this.#menu, target.from, target.to);
      case "vote":
        return voteMenu(this.#menu, target.sent);
      case "network":
        return networkMenu(this.#menu);
    }
  }

  get #menu(): Menu {
    return {
      host: this.host,
      act: (action) => this.act(action),
      show: (target) => this.show(target),
      close: () => this.close(),
    };
  }

  override render(): unknown {
    if (!this.#target || this.host.shown.menu?.element !== this) return nothing;
    const { title, body } = this.#contents(this.#target);
    const key = (event: KeyboardEvent) => event.key === "Escape" && this.close();
    return html`<div role="dialog" aria-labelledby="title" tabindex="-1" @keydown=${key}>
      <div class="row top"><h2 id="title">${title}</h2>
        <button class="quiet" aria-label=${this.host.t("core.close")} @click=${this.close}>${icons.close}</button></div>
      ${body}
      ${this.#mistake ? html`<p class="bad" role="alert">${this.#mistake}</p>` : nothing}
    </div>`;
  }

  /** Beside its target if there is room, and otherwise above or below it. */
  #place(): void {
    if (!this.data || !this.parentElement) return;
    const { x, y, clearance } = this.data;
    const { clientWidth: across, clientHeight: down } = this.parentElement;
    const { offsetWidth: width, offsetHeight: height } = this;
    const sides = [x + clearance + margin, x - clearance - margin - width];
    const beside = (x < across / 2 - 1 ? sides.reverse() : sides).find(
      (left) => left >= margin && left + width <= across - margin,
    );
    const top = beside !== undefined ? y - height / 2 : y < down / 2 ? y + clearance : y - clearance - height;
    const left = beside ?? clamp(x - width / 2, margin, across - width - margin);
    this.style.translate = `${Math.round(left)}px ${Math.round(clamp(top, margin, down - height - margin))}px`;
  }
}
