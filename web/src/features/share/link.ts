/** A moment of a scenario, as a link holds it. docs/sharing.md describes the format. */
export interface Moment {
  text: string;
  /** Microseconds. */
  at: number;
  /** The id of the selected server. */
  server?: number;
  panel?: string;
}

const version = "1";
/** The most that a link may inflate to, which is also the longest scenario. */
export const maxLinkBytes = 1 << 20;
/** Ends the last field, so that a link never ends in a sign that chat programs leave out. */
const terminator = "Z";

export class LinkError extends Error {
  constructor(readonly code: "cutShort" | "tooLarge" | "newer") {
    super(code);
  }
}

export async function writeFragment({ text, at, server, panel }: Moment): Promise<string> {
  const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const fields = new URLSearchParams({ v: version, at: String(at) });
  if (server !== undefined) fields.set("server", String(server));
  if (panel) fields.set("panel", panel);
  // The scenario has a checksum and comes last, so a link that is cut anywhere is known to be.
  fields.set("run", base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") + terminator);
  return fields.toString();
}

export function isLink(fragment: string): boolean {
  return /^v(=|$)/.test(fragment);
}

export async function readFragment(fragment: string): Promise<Moment> {
  const fields = new URLSearchParams(fragment);
  if (Number(fields.get("v")) > Number(version)) throw new LinkError("newer");
  // Prose often leaves a full stop or a bracket on the end of a link.
  const run = fields.get("run")?.replace(/[^\w-]+$/, "");
  if (!run?.endsWith(terminator)) throw new LinkError("cutShort");
  const text = await inflate(run.slice(0, -1)).catch((cause) => {
    throw cause instanceof LinkError ? cause : new LinkError("cutShort");
  });
  return {
    text,
    at: Math.max(0, Math.round(Number(fields.get("at")))) || 0,
    server: fields.has("server") ? Number(fields.get("server")) : undefined,
    panel: fields.get("panel") ?? undefined,
  };
}

async function inflate(base64url: string): Promise<string> {
  const bytes = Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (sign) =>
    sign.charCodeAt(0),
  );
  // A decompressor inflates a whole chunk before anyone can count the result, so the chunks are small.
  const step = 1024;
  let offset = 0;
  const reader = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset >= bytes.length) return controller.close();
      controller.enqueue(bytes.subarray(offset, offset + step));
      offset += step;
    },
  })
    .pipeThrough(new DecompressionStream("deflate"))
    .getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0, read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > maxLinkBytes) {
      await reader.cancel();
      throw new LinkError("tooLarge");
    }
    chunks.push(read.value);
  }
  return new Blob(chunks).text();
}
