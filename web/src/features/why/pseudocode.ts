import { css, html, type TemplateResult } from "lit";
import type { FleEvent, MessageType, Reason } from "../../events/event.ts";
import type { Host } from "../../host.ts";

export const pseudocodeStyles = css`
  .code { margin: 0; padding: 6px 0; border-radius: 8px; background: var(--surface); color: var(--muted); font-size: 0.9em; line-height: 1.35; list-style: none; }
  .code li { padding: 1px 8px 1px calc(16px + var(--depth) * 1.1em); border-left: 3px solid transparent; text-indent: -8px; }
  .code .passed { border-color: var(--accent); color: var(--ink); }
  .code .taken { border-color: var(--accent); background: color-mix(in srgb, var(--accent) 16%, transparent); color: var(--ink); }
  .method { margin: 0 0 6px; overflow-wrap: anywhere; }
`;

/** Each line's depth. Its words are `why.code.NAME`. */
const depths = {
  start: 0,
  loop: 0,
  silence: 1,
  unusable: 1,
  looking: 1,
  oldRound: 2,
  newRound: 2,
  adopt: 2,
  count: 2,
  quorum: 2,
  cancel: 3,
  restart: 3,
  settle: 3,
  report: 1,
  join: 2,
  serve: 0,
  answer: 0,
};
type Line = keyof typeof depths;

/** The line that a decision stands for, and the method of ZooKeeper 3.8 that makes it. */
type Branch = [line: Line | undefined, method: string];

const loop = "FastLeaderElection.lookForLeader";
const ranking = "FastLeaderElection.totalOrderPredicate";
const reports = "FastLeaderElection.receivedFollowingNotification";
const receiver = "FastLeaderElection.Messenger.WorkerReceiver.run";

const branches: Partial<Record<Reason, Branch>> = {
  Adopted: ["adopt", ranking],
  Outranked: ["count", ranking],
  Agrees: ["count", "FastLeaderElection.getVoteTracker"],
  NewRoundAdopted: ["newRound", ranking],
  NewRoundOwn: ["newRound", ranking],
  OldRound: ["oldRound", loop],
  NoData: ["unusable", loop],
  NotCandidate: ["unusable", "FastLeaderElection.validVoter"],
  SenderObserving: ["unusable", loop],
  CancelsWait: ["cancel", ranking],
  RestartsWait: ["restart", ranking],
  FinalizeWait: ["settle", "FastLeaderElection.setPeerState"],
  TooFewReports: ["report", reports],
  LeaderUnheard: ["report", "FastLeaderElection.checkLeader"],
  JoinedRound: ["join", reports],
  JoinedEnsemble: ["join", reports],
  AnsweredNonVoter: ["answer", receiver],
  AnsweredSettled: ["answer", receiver],
  BothSettled: ["answer", receiver],
  Garbled: ["unusable", receiver],
  InboxFull: [undefined, "QuorumCnxManager.addToRecvQueue"],
  Resent: ["silence", "FastLeaderElection.sendNotifications"],
  DialedAll: ["silence", "QuorumCnxManager.connectAll"],
};

const handler = "LearnerHandler.run";
const sync = "Learner.syncWithLeader";
const follower = "Follower.processPacket";

/** The methods that read each message. Where both ends can, the leader's comes first. */
const readers: Partial<Record<MessageType, string>> = {
  Hello: "QuorumCnxManager.handleConnection",
  Notification: "QuorumCnxManager.RecvWorker.run",
  FollowerInfo: "Leader.getEpochToPropose",
  ObserverInfo: "Leader.getEpochToPropose",
  LeaderInfo: "Learner.registerWithLeader",
  AckEpoch: "Leader.waitForEpochAck",
  Diff: sync,
  Trunc: sync,
  Snap: sync,
  NewLeader: sync,
  UpToDate: sync,
  Ack: handler,
  Request: handler,
  Ping: `${handler}, Learner.ping`,
  Proposal: follower,
  Commit: follower,
  Inform: "Observer.processPacket",
};

const roles = { LEADING: "Leader.lead", FOLLOWING: "Follower.followLeader", OBSERVING: "Observer.observeLeader" };

function branchOf({ kind, reason, state, port, message }: FleEvent): Branch {
  if (kind === "Looking") return ["start", loop];
  if (kind === "Arrived") return [port === "quorum" ? "serve" : undefined, readers[message] ?? receiver];
  return branches[reason] ?? (state === "LOOKING" ? [undefined, loop] : ["serve", roles[state]]);
}

const lines = Object.keys(depths) as Line[];

/** The lines that hold `line`, and the count that it led to. */
function pathTo(line: Line | undefined, ballot: FleEvent | undefined): Line[] {
  if (!line) return [];
  const path = [line];
  for (const above of lines.slice(0, lines.indexOf(line)).reverse()) {
    if (depths[above] < depths[path[0]]) path.unshift(above);
  }
  if (ballot?.state === "LOOKING") path.push("count", ballot.have >= ballot.need ? "quorum" : "count");
  return path;
}

/** The election in a few lines, with the branch of this decision lit. */
export function renderPseudocode({ t }: Host, subject: FleEvent, ballot?: FleEvent): TemplateResult {
  const [taken, method] = branchOf(subject);
  const path = pathTo(taken, ballot);
  return html`<h2>${t("why.branch")}</h2>
    <p class="method"><span class="muted">${t("why.method")}</span> <code>${method}</code></p>
    <ol class="code">${lines.map(
      (line) => html`<li class=${line === taken ? "taken" : path.includes(line) ? "passed" : ""}
        aria-current=${line === taken ? "step" : "false"} .style=${`--depth:${depths[line]}`}>${t(`why.code.${line}`)}</li>`,
    )}</ol>`;
}
