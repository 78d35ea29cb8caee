import { html, nothing } from "lit";
import { isCut } from "../../events/world.ts";
import { formatIds } from "../../words/format.ts";
import { actionButton, actionForm, type Contents, type Menu, timeWord } from "./menu.ts";
import { voteList, votesInFlight } from "./vote.ts";

export function linkMenu(menu: Menu, from: number, to: number): Contents {
  const { host } = menu;
  const { t, world } = host;
  const [a, b] = [host.id(from), host.id(to)];
  const [there, back] = [isCut(world, from, to), isCut(world, to, from)];
  const oneWay = (cut: boolean, a: number, b: number) =>
    actionButton(
      menu,
      t(cut ? "actions.healOneWay" : "actions.cutOneWay", { a, b }),
      `${cut ? "heal" : "cut"} ${a} > ${b}`,
    );
  const latency = {
    label: t("actions.latency"),
    value: timeWord(world.servers[from].latencies[to]?.duration ?? world.latency),
  };
  const ends = [from, to];
  const body = html`
    <div class="row">
      ${there || back ? actionButton(menu, t("actions.heal"), `heal ${a} ${b}`, "primary") : actionButton(menu, t("actions.cut"), `cut ${a} ${b}`, "primary")}
      ${oneWay(there, a, b)}${oneWay(back, b, a)}
    </div>
    ${actionForm(menu, t("actions.setLatency"), [latency], ([time]) => `latency ${a} ${b} ${timeWord(time)}`)}
    ${voteList(
      menu,
      votesInFlight(world).filter(({ server, peer }) => ends.includes(server) && ends.includes(peer)),
    )}`;
  return { title: t("actions.link", { a, b }), body };
}

/** All that a pointer does on the stage's links, for a keyboard, a finger or a crowd of servers. */
export function networkMenu(menu: Menu): Contents {
  const { host } = menu;
  const { t, world } = host;
  const ids = host.setup.members.map(({ id }) => id);
  const list = (some: number[]) => formatIds(some, " ", "-");
  const fieldsOf = (event: SubmitEvent) => {
    event.preventDefault();
    return new FormData(event.target as HTMLFormElement).getAll("seat").map(Number);
  };
  const partition = (event: SubmitEvent) => {
    const side = fieldsOf(event).map((seat) => ids[seat]);
    const others = ids.filter((id) => !side.includes(id));
    if (side.length > 0 && others.length > 0) menu.act(`partition ${list(side)} | ${list(others)}`);
    else host.notify(t("actions.twoSides"));
  };
  const chooseLink = (event: SubmitEvent) => {
    const [from, to] = fieldsOf(event);
    if (from === to) host.notify(t("actions.twoEnds"));
    else menu.show({ kind: "link", from, to });
  };
  const end = (label: string, chosen: number) => html`<label>${label}<select name="seat">
    ${ids.map((id, seat) => html`<option value=${seat} ?selected=${seat === chosen}>${id}</option>`)}</select></label>`;
  const speeds = [
    { label: t("actions.latency"), value: timeWord(world.latency) },
    { label: t("actions.jitter"), value: timeWord(world.jitter) },
  ];
  const speed = actionForm(
    menu,
    t("actions.setLatency"),
    speeds,
    ([time, jitter]) => `latency ${timeWord(time)} jitter=${timeWord(jitter)}`,
  );
  const body = html`
    ${world.servers.some(({ cuts }) => cuts?.seats.length) ? actionButton(menu, t("actions.healAll"), "heal", "primary") : nothing}
    ${
      host.canAct("partition")
        ? html`<form @submit=${partition}>
            <fieldset class="row"><legend>${t("actions.side")}</legend>
              ${ids.map((id, seat) => html`<label class="chip"><input type="checkbox" name="seat" value=${seat}>${id}</label>`)}
            </fieldset>
            <button>${t("actions.partition")}</button><span class="muted hint">${t("actions.dragHint")}</span>
          </form>`
        : nothing
    }
    <details><summary>${t("actions.oneLink")}</summary>
      <form @submit=${chooseLink}>${end(t("actions.from"), 0)}${end(t("actions.to"), 1)}<button>${t("actions.chooseLink")}</button></form>
    </details>
    ${speed === nothing ? nothing : html`<details><summary>${t("actions.everyLink")}</summary>${speed}</details>`}
    ${voteList(menu, votesInFlight(world))}`;
  return { title: t("core.controls.network"), body };
}
