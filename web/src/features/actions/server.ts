import { html, nothing } from "lit";
import { actionButton, actionForm, type Contents, type Menu, timeWord } from "./menu.ts";

export function serverMenu(menu: Menu, seat: number): Contents {
  const { host } = menu;
  const { t } = host;
  const { phase, paused, disk, slowness } = host.world.servers[seat];
  const { id, name } = host.setup.members[seat];
  const down = phase === "Down";
  const inspect = () => {
    menu.close();
    host.open("server");
  };
  const diskFields = [
    { label: "epoch", value: String(disk.currentEpoch) },
    { label: "zxid", value: host.zxid(disk.zxid) },
  ];
  const slowField = { label: t("actions.slowness"), value: timeWord(slowness || 50_000) };
  const slow = actionForm(menu, t("actions.slow"), [slowField], ([time]) => `slow ${id} ${timeWord(time)}`);
  const body = html`
    <div class="row">
      ${down ? actionButton(menu, t("actions.start"), `start ${id}`, "primary") : actionButton(menu, t("actions.crash"), `crash ${id}`, "primary")}
      ${down ? nothing : paused ? actionButton(menu, t("actions.resume"), `resume ${id}`) : actionButton(menu, t("actions.pause"), `pause ${id}`)}
      ${down ? nothing : actionButton(menu, t("actions.write"), `write ${id}`)}
    </div>
    ${down ? actionForm(menu, t("actions.disk"), diskFields, ([epoch, zxid]) => `disk ${id} epoch=${epoch} zxid=${zxid}`) : nothing}
    ${
      down || slow === nothing
        ? nothing
        : html`<details><summary>${t("actions.speed")}</summary>${slow}
            ${slowness > 0 ? actionButton(menu, t("actions.fullSpeed"), `slow ${id} 0ms`) : nothing}</details>`
    }
    ${host.element.full && host.has("server") ? html`<button class="quiet link" @click=${inspect}>${t("actions.inspect")}</button>` : nothing}`;
  return { title: [t("core.stage.server", { id }), name].filter(Boolean).join(" · "), body };
}
