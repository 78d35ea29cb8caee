export interface Visibility {
  /** Close enough to the viewport to be worth loading. */
  near: boolean;
  /** Some of it can be seen. */
  visible: boolean;
  /** Enough of it can be seen to start playing. */
  inView: boolean;
}

const nearMargin = "400px";

/** Reports each change of an element's visibility, until `signal` is aborted. */
export function watchVisibility(element: Element, signal: AbortSignal, report: (visibility: Visibility) => void): void {
  const seen = { near: false, visible: false, inView: false };
  const tell = () => report(document.hidden ? { ...seen, visible: false, inView: false } : seen);
  const observe = (options: IntersectionObserverInit, note: (entry: IntersectionObserverEntry) => void) => {
    const observer = new IntersectionObserver((entries) => {
      entries.forEach(note);
      tell();
    }, options);
    observer.observe(element);
    signal.addEventListener("abort", () => observer.disconnect());
  };
  observe({ rootMargin: nearMargin }, ({ isIntersecting }) => {
    seen.near = isIntersecting;
  });
  observe({ threshold: [0, 0.1, 0.25, 0.5] }, ({ isIntersecting, intersectionRatio, intersectionRect }) => {
    seen.visible = isIntersecting;
    // One that is taller than the window can never be half seen.
    seen.inView = intersectionRatio >= 0.5 || intersectionRect.height >= innerHeight / 2;
  });
  document.addEventListener("visibilitychange", tell, { signal });
}
