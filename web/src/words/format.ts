import type { Zxid } from "../events/event.ts";

export type ZxidStyle = "decimal" | "hex";

/** As epoch:counter, or in hex as ZooKeeper's logs have it. */
export function formatZxid({ epoch, counter }: Zxid, style: ZxidStyle = "decimal"): string {
  if (style === "decimal") return epoch < 0 ? "–" : `${epoch}:${counter}`;
  return `0x${BigInt.asUintN(64, (BigInt(epoch) << 32n) | BigInt(counter)).toString(16)}`;
}

/** A length of time in microseconds, to three figures: "2.5 ms", "9.71 s". */
export function formatDuration(time: number): string {
  const [amount, unit] = time < 999_500 ? [time / 1e3, "ms"] : [time / 1e6, "s"];
  return `${amount < 100 ? Number(amount.toPrecision(3)) : Math.round(amount)} ${unit}`;
}

/** A moment of the run, to the millisecond: "0.042 s". */
export function formatTime(time: number): string {
  return `${(time / 1e6).toFixed(3)} s`;
}

/** Rising ids, with runs joined: "1, 2, 5–9". */
export function formatIds(ids: readonly number[], comma = ", ", dash = "–"): string {
  const parts: string[] = [];
  for (let first = 0, last = 0; first < ids.length; first = ++last) {
    while (ids[last + 1] === ids[last] + 1) last++;
    parts.push(last - first > 1 ? ids[first] + dash + ids[last] : ids.slice(first, last + 1).join(comma));
  }
  return parts.join(comma);
}
