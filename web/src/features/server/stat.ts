import { css, html, type TemplateResult } from "lit";
import type { Server } from "../../events/world.ts";
import type { Host } from "../../host.ts";
import { formatZxid } from "../../words/format.ts";

export const statStyles = css`
  pre { margin: 0 0 8px; padding: 8px 10px; border-radius: 8px; background: var(--surface); white-space: pre-wrap; overflow-wrap: anywhere; }
`;

// ZooKeeper's own output is the same in every language. It is that of StatCommand, ServerStats and zkServer.sh in 3.8.
const modes = { LOOKING: "", LEADING: "leader", FOLLOWING: "follower", OBSERVING: "observer" };
const notServing = "This ZooKeeper instance is not currently serving requests";
const noContact = "Error contacting service. It is probably not running.";

function statOf({ state, committed }: Server): string[] {
  return [
    "Zookeeper version: …",
    "Clients:",
    " …",
    "",
    ...["Latency min/avg/max", "Received", "Sent", "Connections", "Outstanding"].map((name) => `${name}: …`),
    `Zxid: ${committed ? formatZxid(committed, "hex") : "…"}`,
    `Mode: ${modes[state]}`,
    "Node count: …",
    ...(state === "LEADING" ? ["Proposal sizes last/min/max: …"] : []),
  ];
}

/** What an operator's two usual commands would print for this server. */
export function renderStat({ t }: Host, server: Server): TemplateResult {
  const answers = server.phase !== "Down" && !server.paused;
  const serves = answers && server.phase === "Serving";
  const situation = serves ? "serving" : answers ? "notServing" : server.paused ? "paused" : "down";
  const shell = (command: string, lines: string[]) =>
    html`<pre><span class="muted">$ ${command}</span>${lines.map((line) =>
      line.endsWith("…") || line === "Clients:" ? html`\n<span class="muted">${line}</span>` : html`\n<b>${line}</b>`,
    )}</pre>`;
  return html`<section>
    ${shell("zkServer.sh status", ["…", serves ? `Mode: ${modes[server.state]}` : noContact])}
    ${shell("echo stat | nc localhost 2181", serves ? statOf(server) : answers ? [notServing] : [])}
    <p>${t(`server.stat.${situation}`)}</p>
    <p class="note">${t("server.stat.note")}</p>
  </section>`;
}
