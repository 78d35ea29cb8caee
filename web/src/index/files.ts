import type { PlaygroundHost } from "../element/playground-host.ts";
import { engine, failureOf } from "../engine/client.ts";
import { drafts } from "../features/editor/draft.ts";
import { loadFeature } from "../features/registry.ts";

const mostFiles = 2000;
const recordingMark = "fleplay recording\n";
const largestRecording = 128 << 20;
/** More than the engine takes, so that it gives the refusal, without the whole of a huge file being read. */
const scenarioBytes = 2 << 20;

/** Opens a scenario or a recording, and hands anything else to the importers. */
export async function openFiles(host: PlaygroundHost, files: File[]): Promise<void> {
  const [file] = files;
  if (!file) return;
  host.notify("");
  if (files.length === 1) {
    const text = await file.slice(0, scenarioBytes).text();
    if (text.startsWith(recordingMark)) return openRecording(host, file);
    try {
      await host.load(text, { play: true });
      return host.close("lessons");
    } catch (cause) {
      if (failureOf(cause).fatal) throw cause;
      if (/\.fle$/i.test(file.name) || !host.has("open")) {
        if (!failureOf(cause).line || file.size > scenarioBytes) throw cause;
        // The editor shows the mistake on its line.
        drafts.set(host, text);
        host.close("editor");
        return host.open("editor");
      }
    }
  }
  await (await loadFeature("open", host))?.openFiles(host, files);
}

async function openRecording(host: PlaygroundHost, file: File): Promise<void> {
  if (file.size > largestRecording)
    throw new Error(host.t("page.recordingTooLarge", { limit: largestRecording >> 20 }));
  host.loadRecording(await engine().call("readRecording", new Uint8Array(await file.arrayBuffer())), { play: true });
  host.close("lessons");
}

/** Takes files that are dropped on the page, and files or text that are pasted outside a field. */
export function acceptFiles(host: PlaygroundHost): void {
  const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") && !event.defaultPrevented;
  addEventListener("dragover", (event) => {
    if (carriesFiles(event)) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
    const found = Promise.all(items.map((item) => filesOf(host, item)));
    host.attempt(found.then((files) => openFiles(host, files.flat())));
  });
  addEventListener("paste", (event) => {
    const [target] = event.composedPath();
    if (event.defaultPrevented || (target instanceof Element && target.matches("textarea, input:not([type=range])")))
      return;
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (files.length === 0 && text.trim()) files.push(new File([text], "pasted.txt"));
    host.attempt(openFiles(host, files));
  });
}

/** A dropped file, or every file in a dropped folder, named by its path. */
async function filesOf(host: PlaygroundHost, item: DataTransferItem): Promise<File[]> {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  if (!entry?.isDirectory) return file ? [file] : [];
  const files: File[] = [];
  for await (const found of filesIn(entry)) {
    if (files.push(found) > mostFiles)
      throw new Error(host.t("page.folderTooLarge", { name: entry.name, limit: mostFiles }));
  }
  return files;
}

async function* filesIn(entry: FileSystemEntry): AsyncGenerator<File> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    yield new File([file], entry.fullPath.slice(1), { lastModified: file.lastModified });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return;
    for (const inner of entries) if (!inner.name.startsWith(".")) yield* filesIn(inner);
  }
}
