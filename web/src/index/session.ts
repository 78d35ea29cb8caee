import type { PlaygroundHost } from "../element/playground-host.ts";
import { drafts } from "../features/editor/draft.ts";
import { occasionalPanels } from "../features/registry.ts";
import type { Host, Recording, Selection } from "../host.ts";
import type { Past } from "../player/player.ts";
import { recall, remember } from "./storage.ts";

/** What a tab keeps across a reload. */
interface Session {
  version: 1;
  /** The URL's fragment at the time. Another one is a link to open. */
  fragment: string;
  source: Host["source"];
  text: string;
  at: number;
  playing: boolean;
  pace: "auto" | number;
  past: Past[];
  selection: Selection;
  panel: string;
  draft?: string;
  /** A lesson that is open by name. One that the reader has changed is kept as a run of their own. */
  lesson?: "as written" | "changed";
}

/** What is too large for session storage, or is not JSON, goes in the history entry, which a reload also keeps. */
interface Luggage {
  text: string;
  recording?: Recording;
  extras: Record<string, unknown>;
  panels: [string, unknown][];
}

/** Copying a larger recording would hold up the page. Its files can be opened again. */
const mostEventsKept = 300_000;

export function keepSession(host: PlaygroundHost): void {
  const save = () => {
    if (host.source === "none") return;
    const { text, time: at, playing, pace, past, selection, panel } = host;
    const lesson = host.extras.lesson as { text: string } | undefined;
    const session: Session = {
      version: 1,
      fragment: location.hash,
      source: host.source,
      text,
      at,
      playing,
      pace,
      past,
      selection,
      panel,
      draft: drafts.get(host),
      lesson: lesson && (lesson.text === text && !drafts.has(host) ? "as written" : "changed"),
    };
    if (!remember("sessionStorage", "session", session))
      remember("sessionStorage", "session", { ...session, past: [] });
  };
  let packed: unknown[] = [];
  host.subscribe((change) => {
    if (change === "run") save();
    if (change !== "run" && change !== "layout") return;
    const contents = [host.store, ...occasionalPanels.map((name) => host.panelData.get(name))];
    if (contents.some((each, place) => each !== packed[place])) pack(host);
    packed = contents;
  });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}

function pack({ source, text, setup, store, extras, panelData }: PlaygroundHost): void {
  if (store.length > mostEventsKept && source === "recording") {
    history.replaceState(null, "");
    return;
  }
  const recording = source === "recording" ? { text, setup, events: store.bytes } : undefined;
  const panels = [...panelData].filter(([name]) => occasionalPanels.includes(name));
  // A feature's data may be something that cannot be copied, and the recording matters more.
  for (const luggage of [
    { text, recording, extras, panels },
    { text, recording, extras: {}, panels: [] },
    null,
  ] satisfies (Luggage | null)[]) {
    try {
      history.replaceState(luggage, "");
      return;
    } catch {}
  }
}

/** Brings back what this tab showed at this address, and says whether there was anything. */
export async function restoreSession(host: PlaygroundHost): Promise<boolean> {
  const session = recall<Session>("sessionStorage", "session");
  if (session?.version !== 1 || session.fragment !== location.hash || session.lesson === "as written") return false;
  const luggage: Luggage | undefined = history.state?.text === session.text ? history.state : undefined;
  // A recording's text is only its ensemble: simulating that would show a run that never took place.
  if (session.source === "recording" && !luggage?.recording) {
    await host.loadWords("page");
    host.notify(host.t("page.recordingLost"));
    return false;
  }
  if (session.lesson) history.replaceState(history.state, "", location.pathname + location.search);
  const extras = session.lesson ? { lessonDismissed: true } : luggage?.extras;
  const options = { at: session.at, play: session.playing, extras };
  if (session.draft !== undefined) drafts.set(host, session.draft);
  try {
    if (luggage?.recording) host.loadRecording(luggage.recording, options);
    else await host.load(session.text, options);
  } catch (cause) {
    // The text stays within reach, whatever is wrong.
    drafts.set(host, session.draft ?? session.text);
    await host.open("editor");
    throw cause;
  }
  host.past = session.past;
  host.pace = session.pace;
  host.select({ server: session.selection.server });
  for (const [name, data] of luggage?.panels ?? []) host.panelData.set(name, data);
  if (session.panel && (!occasionalPanels.includes(session.panel) || host.panelData.has(session.panel)))
    await host.open(session.panel);
  return true;
}
