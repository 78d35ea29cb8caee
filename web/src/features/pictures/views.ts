import { drawStage } from "../../stage/draw.ts";
import type { DrawView } from "./film.ts";

/** What can be pictured. All but the stage are named after their feature. */
export const views: Record<string, () => Promise<DrawView>> = {
  stage:
    async () =>
    (pen, { world, time, size, look }) =>
      drawStage(pen, world, time, size, look),
  sequence: async () => (await import("../sequence/picture.ts")).drawPicture,
  journey: async () => (await import("../journey/picture.ts")).drawPicture,
};
