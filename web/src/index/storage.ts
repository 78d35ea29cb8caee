// A browser may refuse storage, or run out of it. The page then works on without.

export function recall<Value>(area: "localStorage" | "sessionStorage", key: string): Value | undefined {
  try {
    return JSON.parse(window[area].getItem(`fleplay.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether the value was stored. */
export function remember(area: "localStorage" | "sessionStorage", key: string, value: unknown): boolean {
  try {
    window[area].setItem(`fleplay.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
