import { html, nothing, svg } from "lit";
import type { Translate } from "../words/catalogue.ts";
import type { Welcome } from "./protocol.ts";

function qrCode(t: Translate, rows: string[]) {
  const path = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  return html`<svg class="qr" role="img" aria-label=${t("workshop.invite.qr")} viewBox="0 0 ${rows.length} ${rows.length}" shape-rendering="crispEdges">
    ${svg`<path d=${path.join("")} />`}
  </svg>`;
}

/** The code, the QR code and the link, and what to do if they bring nobody. */
export function invitation(t: Translate, code: string, welcome: Welcome, lonely: boolean) {
  const address = welcome.link?.replace(/^https?:\/\//, "").replace(/\?.*/, "");
  return html`<section class="invitation" aria-label=${t("workshop.invite.title")}>
    ${welcome.qr ? qrCode(t, welcome.qr) : nothing}
    <div>
      <p class="muted">${address}</p>
      <p class="code"><span class="unseen">${t("workshop.join.code")}</span><b data-code>${code}</b></p>
      <a href=${welcome.link ?? ""} target="_blank" rel="noopener">${t("workshop.invite.link")}</a>
    </div>
    <div class="hint" role="status">
      ${welcome.private ? html`<p class="banner">${t("workshop.invite.private")}</p>` : nothing}
      ${lonely && !welcome.private ? html`<p class="banner">${t("workshop.invite.lonely")}</p>` : nothing}
    </div>
  </section>`;
}
