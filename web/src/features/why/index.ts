import { css, html, nothing } from "lit";
import { type FleEvent, noSeat } from "../../events/event.ts";
import type { EventStore } from "../../events/store.ts";
import type { Host } from "../../host.ts";
import { describeEvent, idsOf } from "../../words/describe.ts";
import { formatDuration, formatTime } from "../../words/format.ts";
import { FeatureElement } from "../feature.ts";
import { decorate } from "../glossary/index.ts";
import { countText, moment, panelStyles, pips, serverPicker, voteChip } from "../panel/parts.ts";
import { goTo, selectedEvent } from "../panel/selection.ts";
import { chainOf, type Link } from "./chain.ts";
import { comparisonStyles, renderComparison } from "./comparison.ts";
import { ballotAfter, decisionsOf, lastChangeOfVote, lastDecision, subjectOf } from "./decisions.ts";
import { pseudocodeStyles, renderPseudocode } from "./pseudocode.ts";

export { sections } from "../panel/parts.ts";

const recentDecisions = 12;

/** Whose chain and recent decisions are listed, and as of when. */
interface Viewpoint {
  store: EventStore;
  seat: number;
  cursor: number;
}

export default class WhyPanel extends FeatureElement {
  static override styles = [
    panelStyles,
    comparisonStyles,
    pseudocodeStyles,
    css`
      header { justify-content: space-between; }
      header .row { gap: 2px; }
      .steps button { width: 34px; padding: 0; }
      .steps [aria-disabled="true"] { opacity: 0.4; cursor: default; }
      .lead { min-height: 2.7em; margin-bottom: 2px; }
      .lead time { font-size: 0.82em; font-weight: 400; white-space: nowrap; }
      .count .pips { width: 4.5em; margin-right: 6px; }
      .chain li { position: relative; }
      .chain li:not(:last-child)::before { content: ""; position: absolute; top: 26px; bottom: -4px; left: calc(7px + 0.85em); border-left: 2px solid var(--muted); }
      @container (min-width: 620px) { .pair { display: grid; grid-template-columns: 1fr 1fr; gap: 24px; } }
    `,
  ];

  /** The lists hold still while the reader goes through them: this is their viewpoint, and the line last chosen. */
  #held?: { viewpoint: Viewpoint; chosen: number };

  #subject(): FleEvent | undefined {
    const { store, world, selection } = this.host;
    const selected = selectedEvent(this.host);
    const subject = selected && subjectOf(store, selected, world.cursor);
    const change = selection.server === noSeat ? lastChangeOfVote(store, world.cursor) : undefined;
    return subject ?? change ?? lastDecision(store, selection.server, world.cursor);
  }

  #viewpoint(subject: FleEvent): Viewpoint {
    const { store, world } = this.host;
    const held = this.#held;
    if (held?.viewpoint.store === store && held.chosen === selectedEvent(this.host)?.seq) return held.viewpoint;
    // A verdict's new vote comes a few events after it.
    const cursor = Math.max(world.cursor, (ballotAfter(store, subject) ?? subject).seq + 1);
    return { store, seat: subject.server, cursor };
  }

  override render() {
    const { host } = this;
    const { t, selection } = host;
    const subject = this.#subject();
    const header = html`<header class="row">${serverPicker(host, selection.server, t("why.all"))}${this.#renderSteps(subject)}</header>`;
    if (!subject) return html`${header}<p class="lead">${t("why.nothing")}</p><p class="muted">${t("why.hint")}</p>`;
    const ballot = subject.kind === "Verdict" ? ballotAfter(host.store, subject) : undefined;
    const viewpoint = this.#viewpoint(subject);
    const go = (_: Host, chosen: number) => {
      this.#held = { viewpoint, chosen };
      goTo(host, chosen);
    };
    return html`${header}
      <div class="pair">
        <section>
          <p class="lead">${decorate(host, headlineOf(host, subject))} <time class="muted">${formatTime(subject.at)}</time></p>
          ${renderComparison(host, subject)}
          <p>${decorate(host, ruleOf(host, subject))}</p>
          ${ballot ? renderCount(host, ballot) : nothing}
        </section>
        <section>${renderPseudocode(host, subject, ballot)}</section>
      </div>
      <div class="pair">${renderChain(host, viewpoint, go)}${renderRecent(host, viewpoint, go)}</div>`;
  }

  #renderSteps(subject: FleEvent | undefined) {
    const { host } = this;
    const decisions = decisionsOf(host.store, host.selection.server);
    const before = decisions.seqs[decisions.countBefore(subject?.seq ?? 0) - 1];
    const after = decisions.seqs[decisions.countBefore(subject ? subject.seq + 1 : host.world.cursor)];
    // A button that was disabled would lose the focus at the end of the list.
    const step = (seq: number | undefined, label: string, arrow: string) => {
      const reachable = seq !== undefined && host.store.timeOf(seq) >= host.start && host.store.timeOf(seq) <= host.end;
      return html`<button aria-label=${label} title=${label} aria-disabled=${!reachable} @click=${() => reachable && goTo(host, seq)}>${arrow}</button>`;
    };
    return html`<div class="row steps">${step(before, host.t("why.previous"), "←")}${step(after, host.t("why.next"), "→")}</div>`;
  }
}

function headlineOf(host: Host, event: FleEvent): string {
  const ids = { id: host.id(event.server), peer: host.id(event.peer) };
  if (event.kind === "Verdict" && event.peer === event.server && event.reason === "Agrees")
    return host.t("why.countsOwn", ids);
  return describeEvent(host.world, event, host.look);
}

/** The rule behind a decision, in a sentence or two. */
function ruleOf({ t, world }: Host, event: FleEvent): string {
  const { kind, reason, field } = event;
  if (kind === "Arrived") return t(`why.message.${event.message}`);
  if (kind === "Looking") return event.vote.leader < 0 ? t("why.rule.observer") : t("why.rule.Looking");
  if (kind === "Established") return t("why.rule.Established");
  if (field === "Weight") return t("why.rule.Weight");
  if (event.mine.leader < 0 && reason === "Adopted") return t("why.rule.observer");
  if (world.setup.broken && field !== "None" && field !== "Round")
    return t("why.rule.broken", { rule: world.setup.broken });
  const key = reason === "Adopted" || reason === "Outranked" ? field : reason;
  return t(`why.rule.${key}`, { time: formatDuration(event.duration) });
}

function renderCount(host: Host, ballot: FleEvent) {
  const { t, world } = host;
  const { have, need, mine } = ballot;
  const values = {
    box: ballot.reason.toLowerCase(),
    leader: mine.leader < 0 ? "–" : mine.leader,
    count: countText(host, ballot),
    ids: idsOf(world, ballot.seats, t) || "–",
  };
  const text = have >= need ? t("why.count.quorum", values) : t("why.count.short", values);
  return html`<p class="count">${pips(have, need)}${decorate(host, text)}</p>`;
}

function linkText(host: Host, { cause, verdict }: Link): string {
  const { kind, reason, vote } = cause;
  const values = { id: host.id(cause.server), peer: host.id(verdict?.peer ?? noSeat), round: vote.round };
  if (kind === "Looking") return host.t(vote.leader < 0 ? "why.link.observer" : "why.link.Looking", values);
  if (reason === "FinalizeWait" || reason === "Started") return host.t(`why.link.${reason}`, values);
  if (!verdict) return host.t("why.link.unknown", values);
  return host.t(`why.link.${reason}`, { ...values, field: host.t(`core.field.${verdict.field}`) });
}

function renderChain(host: Host, { store, seat, cursor }: Viewpoint, go: typeof goTo) {
  const { links, whole } = chainOf(store, seat, cursor);
  if (links.length === 0) return nothing;
  return html`<section>
    <h2 id="chain">${host.t("why.chain", { id: host.id(seat) })}</h2>
    ${whole ? nothing : html`<p class="note">${host.t("why.unrecorded")}</p>`}
    <ol class="moments chain" aria-labelledby="chain">
      ${links.map((link) => moment(host, link.verdict ?? link.cause, voteChip(host, link.cause.vote), linkText(host, link), go))}
    </ol>
  </section>`;
}

function renderRecent(host: Host, { store, seat, cursor }: Viewpoint, go: typeof goTo) {
  const { t } = host;
  const events = decisionsOf(store, seat)
    .before(cursor, recentDecisions)
    .map((seq) => store.get(seq));
  const line = (event: FleEvent) => {
    const { kind, reason, field, peer, vote } = event;
    const outcome = t(`panel.verdict.${reason}`, { field: t(`core.field.${field}`) });
    const text =
      kind === "Verdict"
        ? t(peer === seat ? "why.recent.own" : "why.recent.Verdict", { peer: host.id(peer), outcome })
        : t(`why.recent.${kind}`, { round: vote.round, state: event.state });
    return moment(host, event, kind === "Silence" ? html`<span class="chip"></span>` : voteChip(host, vote), text, go);
  };
  return html`<section>
    <h2 id="recent">${t("why.recent.title", { id: host.id(seat) })}</h2>
    <ol class="moments" aria-labelledby="recent">${events.map(line)}</ol>
  </section>`;
}
