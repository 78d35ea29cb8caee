import type { ScriptedAction } from "../engine/methods.ts";
import type { FleEvent } from "../events/event.ts";
import { type Server, statusOf, type World } from "../events/world.ts";
import type { Look } from "../stage/look.ts";
import type { Translate } from "./catalogue.ts";
import { formatDuration, formatIds, formatZxid } from "./format.ts";

export type Wording = Pick<Look, "t" | "zxids">;

/** The first of these entries that the catalogue has, or "". */
function firstOf(t: Translate, keys: string[], values?: Record<string, string | number>): string {
  for (const key of keys) {
    const text = t(key, values);
    if (text !== key) return text;
  }
  return "";
}

export function idsOf(world: World, seats: readonly number[], t: Translate): string {
  return formatIds(
    seats.map((seat) => world.setup.members[seat].id),
    t("core.comma"),
  );
}

/** A verdict in two or three words, for the stage; "" for one that is not worth showing. */
export function verdictWord({ reason, field }: FleEvent, t: Translate): string {
  return firstOf(t, [`core.verdict.${reason}`], { field: t(`core.field.${field}`) });
}

/** What a screen reader hears of a server: "Server 2, LEADING, established". */
export function serverName(world: World, server: Server, t: Translate): string {
  const { id, name } = world.setup.members[server.seat];
  const status = statusOf(server);
  const leader = server.vote && server.vote.leader >= 0 && server.state !== "LEADING" ? server.vote.leader : undefined;
  const details = [
    t("core.stage.server", { id }),
    status === "down" ? t("core.state.down") : server.state,
    leader !== undefined && t(server.state === "LOOKING" ? "core.stage.votesFor" : "core.stage.under", { leader }),
    status !== "down" && firstOf(t, [`core.state.${status}`]),
    name,
  ];
  return details.filter(Boolean).join(", ");
}

export function serviceText({ service }: World, time: number, t: Translate): string {
  if (service.leader < 0)
    return service.since > 0
      ? t("core.service.out", { time: formatDuration(time - service.since) })
      : t("core.service.never");
  return service.outage ? t("core.service.back", { time: formatDuration(service.outage) }) : t("core.service.up");
}

function describeAction(world: World, action: ScriptedAction | undefined, t: Translate): string {
  if (!action || action.text) return action?.text ?? "";
  const { verb, servers, source } = action;
  const [a, b] = servers.map((seat) => world.setup.members[seat]?.id);
  const values = { count: servers.length, ids: idsOf(world, servers, t), a, b, source };
  const variant = servers.length === 0 ? "all" : source.includes(">") ? "oneWay" : "";
  return firstOf(t, [`core.action.${verb}_${variant}`, `core.action.${verb}`, "core.action.unknown"], values);
}

/** One sentence about an event, or "" for the small ones that have none. */
export function describeEvent(world: World, event: FleEvent, { t, zxids }: Wording): string {
  const { members, actions } = world.setup;
  const { kind, reason } = event;
  if (kind === "Action") return describeAction(world, actions[event.index], t);
  const values = {
    id: members[event.server]?.id ?? "",
    peer: members[event.peer]?.id ?? "",
    leader: event.vote.leader < 0 ? "–" : event.vote.leader,
    mine: event.mine.leader < 0 ? "–" : event.mine.leader,
    round: event.vote.round,
    field: t(`core.field.${event.field}`),
    zxid: formatZxid(event.zxid, zxids),
    epoch: event.epoch,
    have: event.have,
    need: event.need,
    time: formatDuration(event.duration),
    message: event.message.toUpperCase(),
    source: actions[event.index]?.source ?? "",
  };
  const variants = [`${reason}_${event.state}`, `${reason}_${event.field}`, reason, event.state, event.message, "any"];
  const text = firstOf(
    t,
    variants.map((variant) => `core.event.${kind}.${variant}`),
    values,
  );
  return text && event.inferred ? t("core.event.inferred", { text }) : text;
}
