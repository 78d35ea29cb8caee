import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { type Camera, Film, type Progress } from "./film.ts";

const framesPerSecond = 20;
const paletteSamples = 8;
/** The palette's last entry stands for "as in the frame before", which is most of every frame. */
const unchanged = 255;
const keepPreviousFrame = 1;

export async function encodeGif(camera: Camera, film: Film, progress: Progress): Promise<Blob> {
  const { width, height } = camera.canvas;
  const times = film.times(framesPerSecond);
  const colours = choosePalette(camera, times);
  const palette = Array.from({ length: 256 }, (_, i) => colours[i] ?? [0, 0, 0]);
  const gif = GIFEncoder();
  let before: Uint8Array | undefined;
  for (const [frame, time] of times.entries()) {
    camera.show(time);
    const indexes = applyPalette(camera.pixels(), colours);
    const changes = indexes.slice();
    if (before) for (let i = 0; i < changes.length; i++) if (changes[i] === before[i]) changes[i] = unchanged;
    gif.writeFrame(changes, width, height, {
      palette: before ? undefined : palette,
      delay: 1000 * (frame === times.length - 1 ? Film.holdSeconds : 1 / framesPerSecond),
      transparent: before !== undefined,
      transparentIndex: unchanged,
      dispose: keepPreviousFrame,
    });
    before = indexes;
    await progress((frame + 1) / times.length);
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: "image/gif" });
}

/** One palette for the whole film keeps colours from flickering. */
function choosePalette(camera: Camera, times: number[]): number[][] {
  const frameBytes = camera.canvas.width * camera.canvas.height * 4;
  const samples = new Uint8ClampedArray(frameBytes * paletteSamples);
  for (let i = 0; i < paletteSamples; i++) {
    camera.show(times[Math.round((i / (paletteSamples - 1)) ** 2 * (times.length - 1))]);
    samples.set(camera.pixels(), i * frameBytes);
  }
  return quantize(samples, unchanged);
}
