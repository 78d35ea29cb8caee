import type { FleEvent } from "../../events/event.ts";
import type { World } from "../../events/world.ts";
import type { Look } from "../../stage/look.ts";
import { formatZxid } from "../../words/format.ts";

/** The word or two on the badge of an event that is no message. */
export function badgeText({ setup }: World, event: FleEvent, { t, zxids }: Look): string {
  const { kind, reason } = event;
  if (kind === "Looking" || kind === "Settled") return event.state;
  const values = {
    leader: event.vote.leader,
    epoch: event.epoch,
    zxid: formatZxid(event.zxid, zxids),
    peer: setup.members[event.peer]?.id ?? "",
  };
  return t(kind === "ClientWrite" ? `sequence.write.${reason}` : `sequence.badge.${kind}`, values);
}

/** A message that is no vote, under ZooKeeper's name. */
export function messageText({ message, vote }: FleEvent, { t, zxids }: Look): string {
  if (message === "Hello") return t("sequence.hello");
  const aboutWrite =
    ["Proposal", "Commit", "Inform", "Trunc"].includes(message) || (message === "Ack" && vote.zxid.counter > 0);
  return message.toUpperCase() + (aboutWrite ? ` ${formatZxid(vote.zxid, zxids)}` : "");
}
