import "../fle-playground.ts";
import "./page.css";
import type { FlePlayground } from "../element/playground.ts";
import { createFeature, loadFeature } from "../features/registry.ts";
import { acceptFiles } from "./files.ts";
import { firstScenario, Header } from "./header.ts";
import { prefer } from "./preferences.ts";
import { keepSession, restoreSession } from "./session.ts";
import { acceptShortcuts } from "./shortcuts.ts";

const playground = document.querySelector("fle-playground") as unknown as FlePlayground;
const { host } = playground;

/** The fragment that the present run came from. It leaves the address once the run is another. */
let openedFrom: string | undefined;

function lessonInAddress(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("lesson");
}

/** Opens what the address's fragment asks for, and says whether it asked for anything. */
async function openFragment(): Promise<boolean> {
  const lesson = lessonInAddress();
  openedFrom = undefined;
  if (lesson && host.has("lessons")) {
    await host.open("lessons", lesson);
    return true;
  }
  if (location.hash.length < 2) return false;
  host.close("lessons");
  const opened = (await (await loadFeature("share", host))?.openFragment(host, location.hash.slice(1))) ?? false;
  if (opened) openedFrom = host.text;
  return opened;
}

async function openFirst(): Promise<void> {
  if (host.source !== "none") return;
  let opened = false;
  const open = async () => {
    opened = (await restoreSession(host)) || (await openFragment());
  };
  await host.attempt(open());
  if (opened && host.source !== "none" && !lessonInAddress()) openedFrom = host.text;
  // A lesson loads its own run. Anything else that failed leaves its message over the usual first screen.
  if (host.source === "none" && !host.shown.lesson && !host.failure)
    await host.attempt(host.load(firstScenario, { play: true }));
}

/** The invitation to the tour belongs to the first screen, and goes once the reader does anything else. */
async function invite(): Promise<void> {
  const invitation = await createFeature(host, "lessons", undefined, "Invitation");
  if (!invitation) return;
  invitation.slot = "invitation";
  const update = () => {
    invitation.hidden = Boolean(host.shown.lesson) || (host.source !== "none" && host.text !== firstScenario);
  };
  host.subscribe((change) => (change === "run" || change === "layout") && update());
  update();
  playground.append(invitation);
}

async function addHeader(): Promise<void> {
  await Promise.all([host.setLanguage(playground.chosenLanguage), host.loadWords("page")]);
  playground.append(Object.assign(new Header(), { host, slot: "header" }));
}

prefer(playground);
playground.fallback = openFirst;
host.subscribe((change) => {
  if (change !== "run" || openedFrom === undefined || host.text === openedFrom || lessonInAddress()) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  openedFrom = undefined;
});
keepSession(host);
acceptFiles(host);
acceptShortcuts(playground);
addEventListener("hashchange", () => host.attempt(openFragment()));

host.attempt(addHeader().then(invite));
