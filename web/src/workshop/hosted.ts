import { recall, remember } from "../index/storage.ts";
import { codeLength, codeLetters, type Plan } from "./protocol.ts";

/** This needs no secure context, unlike crypto.randomUUID. */
export function randomText(length: number): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(length)), (n) => codeLetters[n % codeLetters.length]).join(
    "",
  );
}

/** A room that this browser has opened. The secret stays here: it is in no address and on no screen. */
export interface Hosted {
  code: string;
  secret: string;
  plan?: Plan;
  save?: string;
  usedAt: number;
}

const keptFor = 24 * 3600_000;

export function newHosted(plan: Plan): Hosted {
  return { code: randomText(codeLength), secret: randomText(28), plan, usedAt: Date.now() };
}

export function hostedRooms(): Hosted[] {
  return (recall<Hosted[]>("localStorage", "rooms") ?? []).filter(({ usedAt }) => Date.now() - usedAt < keptFor);
}

export function keepHosted(room: Hosted, keep = true): void {
  const others = hostedRooms().filter(({ code }) => code !== room.code);
  remember("localStorage", "rooms", keep ? [{ ...room, usedAt: Date.now() }, ...others].slice(0, 8) : others);
}
