import { css, html, nothing } from "lit";
import type { FleEvent } from "../../events/event.ts";
import type { EventStore } from "../../events/store.ts";
import { flightTime } from "../../events/world.ts";
import type { Change, Host } from "../../host.ts";
import type { Pen } from "../../stage/shapes.ts";
import { DrawnPanel } from "../panel/drawn-panel.ts";
import { moment, panelStyles, serverMenu, voteChip } from "../panel/parts.ts";
import { goTo, selectedEvent } from "../panel/selection.ts";
import type { View } from "../panel/sketch.ts";
import { FrameReader, frameStyles } from "./frame.ts";
import { drawJourney, narrowest, plans } from "./picture.ts";
import { chooseRoute, eventsOn, lastOn, type Route, routeOf, tell } from "./route.ts";

export { sections } from "./picture.ts";

const recentEvents = 10;
/** Seconds that a vote takes when it is watched slowly. */
const slowFlight = 7;

const isVote = ({ kind, message }: FleEvent) => kind === "Sent" && message === "Notification";

export default class JourneyPanel extends DrawnPanel {
  static override styles = [
    panelStyles,
    frameStyles,
    css`
      :host { container-type: size; }
      header button { margin-left: auto; }
      canvas { display: block; width: 100%; max-height: clamp(310px, 100cqh - 44px, 470px); margin-top: 10px; aspect-ratio: ${narrowest} / ${plans.tall.height}; }
      @container (max-height: 350px) { canvas { max-height: clamp(170px, 100cqh - 36px, 280px); margin-top: 2px; aspect-ratio: ${narrowest} / ${plans.low.height}; } }
      .moments { font-size: 0.93em; }
      @container (min-width: 700px) { .columns { display: grid; grid-template-columns: 1fr 1fr; align-items: start; gap: 24px; } }
    `,
  ];

  readonly #frames = new FrameReader(() => this.requestUpdate());
  #route?: Route;
  #followed: [event: number, server: number] = [-1, -1];
  /** The list holds still while the reader goes through it. */
  #held?: { store: EventStore; cursor: number; chosen: number };
  /** While one vote is watched slowly: when it ends, and the pace to go back to. */
  #watching?: { until: number; pace: Host["pace"] };

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopWatching();
  }

  protected override hostChanged(change: Change): void {
    const { host } = this;
    const until = this.#watching?.until;
    if (until !== undefined && change === "time" && host.time >= until) {
      this.#stopWatching();
      host.pause();
      host.seek(until);
    } else if (change === "run" || (change === "playback" && !host.playing)) {
      this.#stopWatching();
    }
    super.hostChanged(change);
  }

  #stopWatching(): void {
    const pace = this.#watching?.pace;
    this.#watching = undefined;
    if (pace !== undefined) this.host.pace = pace;
  }

  #watch(sent: FleEvent): void {
    const { host } = this;
    const { store } = host;
    host.seekEvent(sent.seq);
    const end = store.partnerOf(sent.seq);
    const usual = flightTime(host.world, sent.server, sent.peer);
    const until = end < 0 ? sent.at + usual : store.timeOf(end);
    const { pace } = host;
    // A vote that is held up for long would cross the connection in a blink.
    host.pace = until - sent.at > 2 * usual ? "auto" : Math.max(1, until - sent.at) / 1e6 / slowFlight;
    host.play();
    this.#watching = { until, pace };
  }

  /** Goes to the route of a newly selected vote, or to one from a newly selected server. */
  protected override willUpdate(): void {
    const { store, selection } = this.host;
    const { event: seq, server } = selection;
    const seats = store.lanes.length;
    let route = this.#route && Math.max(this.#route.from, this.#route.to) < seats ? this.#route : undefined;
    const event = seq >= 0 && seq < store.length && seq !== this.#followed[0] ? store.get(seq) : undefined;
    if (event && event.peer !== event.server && (event.message === "Notification" || event.kind === "Verdict")) {
      route = event.kind === "Sent" ? { from: event.server, to: event.peer } : { from: event.peer, to: event.server };
    } else if (route && server >= 0 && server !== this.#followed[1]) {
      route = turned(route, "from", server);
    }
    this.#followed = [seq, server];
    this.#route = route && (route.from !== route.to || seats < 2) ? route : routeOf(store, server);
    chooseRoute(store, this.#route);
  }

  protected draw(pen: Pen, view: View): void {
    drawJourney(pen, view, routeOf(view.store, view.look.selected));
  }

  override render() {
    const { host } = this;
    const { t, store, world } = host;
    const route = routeOf(store, host.selection.server);
    const events = eventsOn(store, route);
    const choose = (end: keyof Route) => (seat: number) => {
      this.#route = turned(route, end, seat);
      this.requestUpdate();
    };
    const soon = events.seqs.slice(events.countBefore(world.cursor), events.countBefore(world.cursor) + 60);
    const vote = lastOn(events, world.cursor, isVote) ?? soon.map((seq) => store.get(seq)).find(isVote);
    const frame = lastOn(events, world.cursor, ({ kind }) => kind === "Sent");
    const ids = { from: host.id(route.from), to: host.id(route.to) };
    return html`<header class="row">
        ${serverMenu(host, t("journey.from"), route.from, choose("from"))}
        ${serverMenu(host, t("journey.to"), route.to, choose("to"))}
        <button ?disabled=${!vote} @click=${() => vote && this.#watch(vote)}>${t("journey.watch")}</button>
      </header>
      <div class="columns">
        <canvas role="img" aria-label=${t("journey.label", ids)}></canvas>
        <section>${this.#renderEvents(route)}${this.#frames.render(host, frame)}</section>
      </div>`;
  }

  #renderEvents(route: Route) {
    const { host } = this;
    const { store, world, look, t } = host;
    const held = this.#held?.store === store && this.#held.chosen === selectedEvent(host)?.seq;
    const cursor = held && this.#held ? this.#held.cursor : world.cursor;
    const events = eventsOn(store, route)
      .before(cursor, recentEvents)
      .map((seq) => store.get(seq));
    if (events.length === 0) return nothing;
    const go = (_: Host, chosen: number) => {
      this.#held = { store, cursor, chosen };
      goTo(host, chosen);
    };
    const line = (event: FleEvent) => {
      const carriesVote = isVote(event) || event.kind === "Queued" || event.kind === "Verdict";
      return moment(
        host,
        event,
        carriesVote ? voteChip(host, event.vote) : html`<span class="chip"></span>`,
        tell(world, event, look),
        go,
      );
    };
    return html`<h2 id="events">${t("journey.events")}</h2><ol class="moments" aria-labelledby="events">${events.map(line)}</ol>`;
  }
}

/** The route with one end moved. If that is the other end's server, it turns round. */
function turned(route: Route, end: keyof Route, seat: number): Route {
  const other = end === "from" ? route.to : route.from;
  return seat === other ? { from: route.to, to: route.from } : { ...route, [end]: seat };
}
