import type { Member, Setup } from "../../engine/methods.ts";
import { formatIds } from "../../words/format.ts";

export const mostMembers = 101;

/** An ensemble as the dialog holds it. Times are as `Setup` has them. */
export type Plan = Pick<Setup, "members" | "tickTime" | "initLimit" | "syncLimit" | "latency" | "jitter" | "seed">;

/** Keeps the members that there are as far as it can, and gives new ones the next ids. */
export function resize(members: Member[], voters: number, observers: number): Member[] {
  const groups = Math.max(0, ...members.map(({ group }) => group));
  return Array.from({ length: voters + observers }, (_, seat) => {
    const old = members[seat];
    const observer = seat >= voters;
    const id = old?.id ?? (members.at(-1)?.id ?? 0) + seat - members.length + 1;
    return {
      id,
      name: old?.name ?? "",
      observer,
      group: observer ? 0 : old?.group || groups,
      weight: old?.observer ? 1 : (old?.weight ?? 1),
    };
  });
}

/** Deals the voters into groups of nearly one size. */
export function regroup(members: Member[], groups: number): Member[] {
  const voters = members.filter(({ observer }) => !observer);
  return members.map((member) => ({
    ...member,
    group: member.observer || groups === 0 ? 0 : Math.floor((voters.indexOf(member) * groups) / voters.length) + 1,
  }));
}

/** A scenario in which that ensemble starts together. */
export function scenarioOf({ members, tickTime, initLimit, syncLimit, latency, jitter, seed }: Plan): string {
  const ids = (some: Member[]) =>
    formatIds(
      some.map(({ id }) => id),
      " ",
      "-",
    );
  const voters = members.filter(({ observer }) => !observer);
  const observers = members.filter(({ observer }) => observer);
  const groups = [...new Set(voters.map(({ group }) => group))].filter(Boolean).sort((a, b) => a - b);
  return [
    `servers ${ids(voters)}`,
    ...(observers.length > 0 ? [`observers ${ids(observers)}`] : []),
    ...groups.map((group) => `group ${ids(voters.filter((voter) => voter.group === group))}`),
    ...voters
      .filter(({ group, weight }) => group > 0 && weight !== 1)
      .map(({ id, weight }) => `weight ${id} ${weight}`),
    ...members.filter(({ name }) => name).map(({ id, name }) => `name ${id} ${name}`),
    `set tickTime=${tickTime / 1000} initLimit=${initLimit} syncLimit=${syncLimit}`,
    `latency ${latency / 1000}ms jitter=${jitter / 1000}ms`,
    `seed ${seed}`,
    "",
    `at 0s start ${ids(members)}`,
    "",
  ].join("\n");
}
