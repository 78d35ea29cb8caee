import { css, html, nothing, type TemplateResult } from "lit";
import { engine, failureOf } from "../../engine/client.ts";
import type { FleEvent } from "../../events/event.ts";
import type { Host } from "../../host.ts";
import { formatZxid } from "../../words/format.ts";

export const frameStyles = css`
  .frame { font-size: 0.93em; }
  .frame :is(th, td) { padding: 3px 0; vertical-align: baseline; }
  .frame th { padding-right: 10px; }
  .frame small { display: block; color: var(--muted); font-size: 0.9em; }
  .frame td { width: 14.5em; font-family: var(--mono); font-size: 0.93em; }
  .frame .text { white-space: pre-wrap; overflow-wrap: anywhere; }
`;

interface Field {
  name: string;
  bytes: Uint8Array;
}

/** Asks the engine for a frame's bytes, once for each frame that differs from the last. */
export class FrameReader {
  /** The newest frame that has been read, which stays on show while the next is. */
  #shown?: { sent: FleEvent; fields: Field[] };
  #failure = "";
  #asked = "";
  #busy = false;

  constructor(private readonly changed: () => void) {}

  render(host: Host, sent: FleEvent | undefined): TemplateResult | typeof nothing {
    if (!sent) return nothing;
    this.#read(host, sent);
    if (this.#failure) return html`<p class="bad">${this.#failure}</p>`;
    return this.#shown ? renderFields(host, this.#shown.sent, this.#shown.fields) : nothing;
  }

  async #read({ text, store }: Host, sent: FleEvent): Promise<void> {
    const key = JSON.stringify([sent.server, sent.message, sent.state, sent.vote]) + text;
    if (this.#busy || key === this.#asked) return;
    [this.#asked, this.#busy] = [key, true];
    try {
      this.#shown = { sent, fields: await engine().call("frameLayout", text, store.bytesOf(sent.seq)) };
      this.#failure = "";
    } catch (cause) {
      this.#failure = failureOf(cause).message;
    }
    this.#busy = false;
    this.changed();
  }
}

const texts = ["config", "address"];
const longestText = 400;

function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(" ");
}

function renderFields(host: Host, { vote, state, message, server }: FleEvent, fields: Field[]): TemplateResult {
  const { t } = host;
  const size = (some: Field[]) => some.reduce((sum, { bytes }) => sum + bytes.length, 0);
  const known = vote.leader >= 0;
  const values = {
    state,
    leader: known ? vote.leader : "–",
    zxid: formatZxid(vote.zxid),
    round: vote.round,
    epoch: known ? vote.peerEpoch : "–",
    rest: size(fields.slice(1)),
    text: size(fields.filter(({ name }) => texts.includes(name))),
  };
  const row = ({ name, bytes }: Field) => {
    const text = texts.includes(name) && new TextDecoder().decode(bytes.subarray(0, longestText));
    const more = bytes.length > 8 ? " …" : "";
    return html`<tr>
      <th scope="row"><code><b>${name}</b></code><small>${t(`journey.field.${name}`, values)}</small></th>
      <td>${hex(bytes.subarray(0, more ? 7 : 8))}${more}</td>
    </tr>${text ? html`<tr><td class="text muted" colspan="2">${text}${bytes.length > longestText ? "…" : ""}</td></tr>` : nothing}`;
  };
  const title = t(`journey.frame.${message}`, { id: host.id(server), count: size(fields) });
  return html`<h2 id="frame">${title}</h2><table class="frame" aria-labelledby="frame"><tbody>${fields.map(row)}</tbody></table>
    <p class="note">${t("journey.frame.note")}</p>`;
}
