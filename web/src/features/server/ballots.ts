/// <reference lib="es2024.collection" />
import { html, nothing, type TemplateResult } from "lit";
import type { FleEvent } from "../../events/event.ts";
import type { BySeat, Server } from "../../events/world.ts";
import type { Host } from "../../host.ts";
import { idsOf } from "../../words/describe.ts";
import { decorate } from "../glossary/index.ts";
import { countText, pips, voteChip } from "../panel/parts.ts";

/** One box, with the voters who said the same thing on one line. */
function renderBox(host: Host, name: "recvset" | "outofelection", box: BySeat): TemplateResult {
  const { t, world } = host;
  const ballots = box.filter((ballot) => ballot !== undefined);
  const alike = Map.groupBy(ballots, ({ state, vote }) => JSON.stringify([state, vote]));
  const row = (same: FleEvent[]) => {
    const [{ state, vote }] = same;
    const voters = same.map(({ peer }) => peer);
    return html`<tr>
      <td>${idsOf(world, voters, t)}</td><td>${voteChip(host, vote)}</td>
      <td>${vote.peerEpoch}</td><td>${host.zxid(vote.zxid)}</td><td>${vote.round}</td><td class="note">${state}</td>
    </tr>`;
  };
  const heads = [
    t("server.box.from"),
    t("server.box.for"),
    "epoch",
    "zxid",
    t("core.field.Round"),
    t("server.box.state"),
  ];
  const table = html`<table aria-label=${name}>
    <thead><tr>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>
    <tbody>${[...alike.values()].sort((a, b) => b.length - a.length).map(row)}</tbody>
  </table>`;
  const empty = ballots.length === 0;
  return html`<p class="box"><b>${decorate(host, name)}</b>
    <span class="note">${t(`server.box.${name}`)} ${empty ? t("server.box.empty") : nothing}</span></p>
    ${empty ? nothing : table}`;
}

export function renderBoxes(host: Host, { recvset, outOfElection, state }: Server): TemplateResult {
  return html`<h2>${state === "LOOKING" ? host.t("server.box.title") : host.t("server.box.closed")}</h2>
    ${renderBox(host, "recvset", recvset)}${renderBox(host, "outofelection", outOfElection)}`;
}

function renderCount(host: Host, count: FleEvent, text: string): TemplateResult {
  const { t, world } = host;
  const { have, need } = count;
  const values = {
    count: countText(host, count),
    ids: idsOf(world, count.seats, t) || "–",
  };
  return html`<p>${pips(have, need)} ${text}
    ${decorate(host, have >= need ? t("server.sum.reached", values) : t("server.sum.short", values))}</p>`;
}

function renderGroups(host: Host, tally: FleEvent, sums: readonly FleEvent[]): TemplateResult {
  const { t, setup } = host;
  const row = ({ index, have, need }: FleEvent) => {
    const agreeing = setup.members.filter(({ group }, seat) => group === index + 1 && tally.hasSeat(seat));
    const voters = agreeing.map(({ id, weight }) => (weight === 1 ? id : t("server.sum.weighted", { id, weight })));
    return html`<tr>
      <th scope="row">${index + 1}</th><td>${voters.join(t("core.comma")) || "–"}</td>
      <td>${t("server.sum.weight", { have, need })}</td><td>${pips(have, need)}</td>
    </tr>`;
  };
  const heads = [t("server.sum.group"), t("server.sum.agreeing"), t("core.field.Weight")];
  return html`<table class="sum" aria-label=${t("server.sum.byGroup")}>
    <thead><tr>${heads.map((head) => html`<th scope="col">${head}</th>`)}<td></td></tr></thead>
    <tbody>${sums.map(row)}</tbody>
  </table>`;
}

/** The sums that the core last reported: of the election, and of a new leader's present stage. */
export function renderSum(host: Host, { tally, groupSums, stage }: Server): TemplateResult {
  const { t } = host;
  const about = tally && { box: tally.reason.toLowerCase(), leader: tally.mine.leader < 0 ? "–" : tally.mine.leader };
  return html`<h2>${t("server.sum.title")}</h2>
    ${tally ? renderCount(host, tally, t("server.sum.election", about)) : html`<p class="muted">${t("server.sum.none")}</p>`}
    ${tally && groupSums.length > 0 ? renderGroups(host, tally, groupSums) : nothing}
    ${stage ? renderCount(host, stage, t("server.sum.stage", { phase: t(`server.phase.${stage.phase}`) })) : nothing}`;
}
