import { html, nothing, type TemplateResult } from "lit";
import type { FleEvent } from "../../events/event.ts";
import type { World } from "../../events/world.ts";
import { actionButton, actionForm, type Contents, type Menu, timeWord } from "./menu.ts";

const longestList = 40;

/** The Sent events of the votes in flight, oldest first. */
export function votesInFlight(world: World): FleEvent[] {
  return [...world.flights.values()].map(({ sent }) => sent).filter(({ message }) => message === "Notification");
}

/** The way to a vote for those who do not point at it. */
export function voteList({ host, show }: Menu, votes: FleEvent[]): TemplateResult | typeof nothing {
  if (votes.length === 0) return nothing;
  const { t } = host;
  return html`<details><summary>${t("actions.inFlight", { count: votes.length })}</summary><div class="row">
    ${votes.slice(0, longestList).map(
      ({ seq, server, peer, vote }) => html`<button @click=${() => show({ kind: "vote", sent: seq })}>
        ${t("actions.voteName", { from: host.id(server), to: host.id(peer), leader: vote.leader < 0 ? "–" : vote.leader })}
      </button>`,
    )}</div></details>`;
}

export function voteMenu(menu: Menu, seq: number): Contents {
  const { host } = menu;
  const { t, store } = host;
  const { server, peer, vote, state } = store.get(seq);
  const [from, to] = [host.id(server), host.id(peer)];
  // An action comes after every event of its instant, so the vote is counted among those still in flight then.
  const onLink = votesInFlight(store.worldAt(store.countAt(host.time))).filter(
    (sent) => sent.server === server && sent.peer === peer,
  );
  const nth = onLink.findIndex((sent) => sent.seq === seq) + 1;
  const nobody = vote.leader < 0;
  const facts = [
    [t("actions.candidate"), nobody ? t("actions.nobody") : vote.leader],
    ["peerEpoch", nobody ? "–" : vote.peerEpoch],
    ["zxid", nobody ? "–" : host.zxid(vote.zxid)],
    [t("actions.round"), vote.round],
    [t("actions.senderState"), state],
  ];
  const delay = ([time]: string[]) => `delay ${from} > ${to} ${timeWord(time)} nth=${nth}`;
  const follow = () => {
    menu.close();
    host.pause();
    host.select({ event: seq });
    host.open("journey");
  };
  const body = html`
    <dl>${facts.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>
    ${
      nth > 0
        ? html`<div class="row">${actionButton(menu, t("actions.drop"), `drop ${from} > ${to} nth=${nth}`, "primary")}</div>
            ${actionForm(menu, t("actions.delay"), [{ label: t("actions.by"), value: "500ms" }], delay)}`
        : html`<p class="muted">${t("actions.gone")}</p>`
    }
    ${host.element.full && host.has("journey") ? html`<button class="quiet link" @click=${follow}>${t("actions.journey")}</button>` : nothing}`;
  return { title: t("actions.vote", { from, to }), body };
}
