import { expect, type FlePlayground, openScenario, playground, test } from "./fixtures/index.ts";

/** Faults of every sort, each followed by checks whose events say what the engine itself holds. */
function scenario(seed: number): string {
  const faults = [
    "crash 5",
    "start 5",
    "write",
    "pause 4",
    "resume 4",
    "partition 1 2 | 3-6",
    "slow 2 40ms",
    "heal",
    "cut 1 > 3",
    "heal",
  ];
  const lines = faults.flatMap((fault, turn) => [
    `at ${turn * 12 + 1}s ${fault}`,
    ...[3, 150, 230, 11_000].map((later) => `at ${turn * 12_000 + 1000 + later + seed}ms expect 1-6 serving`),
  ]);
  return [`seed ${seed}`, "servers 1-5", "observers 6", "at 0s start 1-6", ...lines].join("\n");
}

test("the folded world agrees with the engine, from whichever keyframe it is reached", async ({ page }) => {
  await openScenario(page, "servers 1");
  for (const seed of [1, 2, 3]) {
    const found = await playground(page).evaluate(async ({ host }: FlePlayground, text) => {
      await host.load(text, { play: false });
      await host.simulateTo(150e6);
      const { store } = host;
      const picture = (world: typeof store.head) =>
        JSON.stringify([world.servers, [...world.flights.keys()], world.service, world.headline]);
      const wrong: string[] = [];
      let checks = 0;
      let walked = store.worldAt(0);
      for (let seq = 0; seq < store.length; seq++) {
        walked = store.worldAt(seq, walked);
        if (store.kindOf(seq) !== "Expectation") continue;
        checks++;
        const { server, phase, state, epoch } = store.get(seq);
        const folded = walked.servers[server];
        const same =
          folded.phase === phase &&
          (phase === "Down" || (folded.state === state && folded.disk.currentEpoch === epoch));
        if (!same) wrong.push(`event ${seq}: ${folded.phase} ${folded.state}, but ${phase} ${state}`);
        if (picture(walked) !== picture(store.worldAt(seq))) wrong.push(`event ${seq}: a seek gives another world`);
      }
      const { flights, servers } = store.head;
      const stuck =
        [...flights.values()].filter(({ sent }) => sent.at < store.now - 1e6).length +
        servers.flatMap(({ inbox }) => inbox).length;
      return { checks, wrong, stuck };
    }, scenario(seed));
    expect(found).toEqual({ checks: 240, wrong: [], stuck: 0 });
  }
});
