import type { Size } from "../stage/look.ts";

/** Gives a canvas one pixel for each of the screen's, and returns a context that draws in CSS pixels. */
export function sharpContext(
  canvas: HTMLCanvasElement,
  { width, height }: Size,
  alpha = true,
): CanvasRenderingContext2D | null {
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = across > 0 && down > 0 ? canvas.getContext("2d", { alpha }) : null;
  pen?.setTransform(across / width, 0, 0, down / height, 0, 0);
  return pen;
}

/** Calls `resized` when an element's size or the screen's density changes, until the function that it returns is called. */
export function watchSize(element: Element, resized: (size: Size) => void): () => void {
  const measure = () => resized({ width: element.clientWidth, height: element.clientHeight });
  const observer = new ResizeObserver(measure);
  observer.observe(element);
  const listening = new AbortController();
  const watchDensity = () => {
    const changed = () => {
      measure();
      watchDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, {
      once: true,
      signal: listening.signal,
    });
  };
  watchDensity();
  return () => {
    observer.disconnect();
    listening.abort();
  };
}
