// Runs one Go module. The first message is its URL; each later one is a call.
import "go-runtime";
import type { Call, Reply } from "./client.ts";

type Serve = (method: string, ...args: unknown[]) => Omit<Reply, "id">;

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };

function send(reply: Reply): void {
  postMessage(reply);
}

function die(cause: unknown): void {
  send({ error: { message: cause instanceof Error ? cause.message : String(cause), fatal: true } });
}

async function run(url: string): Promise<void> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
  const go = new Go();
  // Many hosts send the wrong type for .wasm, which streaming compilation refuses.
  const typed = new Response(response.body, { headers: { "content-type": "application/wasm" } });
  await go.run((await WebAssembly.instantiateStreaming(typed, go.importObject)).instance);
  throw new Error("the Go program has ended");
}

const served = new Promise<Serve>((onGoReady) => {
  Object.assign(globalThis, { onGoReady, emit: (value: unknown) => send({ value }) });
});

self.onmessage = async ({ data }: MessageEvent<string | Call>) => {
  try {
    if (typeof data === "string") await run(data);
    else send({ id: data.id, ...(await served)(data.method, ...data.args) });
  } catch (cause) {
    die(cause);
  }
};
