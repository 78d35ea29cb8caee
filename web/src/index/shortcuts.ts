import type { FlePlayground } from "../element/playground.ts";

/** Keys for someone who is presenting. Only the full page has them, and only while no control has the focus. */
export function acceptShortcuts(playground: FlePlayground): void {
  const { host } = playground;
  const plain: Record<string, () => unknown> = {
    " ": () => (host.playing ? playground.pause() : playground.play()),
    ArrowLeft: () => playground.step(-1),
    ArrowRight: () => playground.step(1),
  };
  addEventListener("keydown", (event) => {
    if (event.target !== document.body || event.defaultPrevented || event.altKey || event.shiftKey) return;
    const act = event.ctrlKey || event.metaKey ? event.key === "z" && (() => playground.undo()) : plain[event.key];
    if (!act) return;
    event.preventDefault();
    host.attempt(act());
  });
}
