import type { Locator, Page } from "@playwright/test";
import { type FlePlayground, openScenario, playground } from "../fixtures/index.ts";

/** The puzzle that articles pose: leader 3 crashes, and 4 has the newest data that is left. */
export const puzzle = `servers 1-5
disk 1 zxid=1:5; disk 2 zxid=1:6; disk 3 zxid=1:10; disk 4 zxid=1:8; disk 5 zxid=1:7
running leader=3
at 1s crash 3`;

export async function showPanel(page: Page, name: string): Promise<Locator> {
  await playground(page).evaluate(({ host }: FlePlayground, name) => host.open(name), name);
  return page.locator(`fle-${name}`);
}

/** Opens a scenario, paused at `seconds`, with one panel showing. */
export async function openPanel(page: Page, name: string, text: string, seconds: number): Promise<Locator> {
  await openScenario(page, text, seconds);
  return showPanel(page, name);
}

/** Pauses at the first event that has these fields, and selects it. */
export async function selectFirst(page: Page, fields: Record<string, string | number>): Promise<void> {
  await playground(page).evaluate(({ host }: FlePlayground, fields) => {
    for (let seq = 0; seq < host.store.length; seq++) {
      const event = host.store.get(seq);
      if (!Object.entries(fields).every(([name, value]) => Reflect.get(event, name) === value)) continue;
      host.seekEvent(seq);
      return host.select({ event: seq });
    }
    throw new Error(`No event has ${JSON.stringify(fields)}`);
  }, fields);
}

export function timeOf(page: Page): Promise<number> {
  return playground(page).evaluate(({ host }: FlePlayground) => host.time);
}

export function pixelsOf(panel: Locator): Promise<string> {
  return panel.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
}
