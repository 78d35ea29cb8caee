import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
  WebMOutputFormat,
} from "mediabunny";
import { type Camera, Film, type Progress } from "./film.ts";

const framesPerSecond = 30;

/** Makes an MP4, which every platform takes, or a WebM if the browser has no H.264. Gives nothing if it has no encoder. */
export async function encodeVideo(camera: Camera, film: Film, progress: Progress): Promise<Blob | undefined> {
  const { width, height } = camera.canvas;
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], { width, height });
  if (!codec) return undefined;
  const format = codec === "avc" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const track = new CanvasSource(camera.canvas, { codec, bitrate: QUALITY_HIGH });
  output.addVideoTrack(track, { frameRate: framesPerSecond });
  const times = [...film.times(framesPerSecond), ...Array(Film.holdSeconds * framesPerSecond).fill(film.to)];
  try {
    await output.start();
    for (const [frame, time] of times.entries()) {
      camera.show(time);
      await track.add(frame / framesPerSecond, 1 / framesPerSecond);
      await progress((frame + 1) / times.length);
    }
    await output.finalize();
  } catch (cause) {
    await output.cancel();
    throw cause;
  }
  return new Blob([output.target.buffer ?? ""], { type: format.mimeType });
}
