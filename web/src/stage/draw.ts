import type { World } from "../events/world.ts";
import { drawDials, drawFlights } from "./flights.ts";
import { drawGroupNames, drawGroups } from "./groups.ts";
import { drawLabel } from "./labels.ts";
import { drawLinks } from "./links.ts";
import type { Look, Size } from "./look.ts";
import { drawStrip, drawTally } from "./notices.ts";
import { Scene } from "./scene.ts";
import { drawServer } from "./servers.ts";
import { type Pen, paintShapes } from "./shapes.ts";

/** Works out the shapes of a world at a time. It depends on nothing but its arguments. */
export function composeStage(world: World, time: number, size: Size, look: Look): Scene {
  const scene = new Scene(world, time, size, look);
  const { crowded } = scene.layout;
  if (world.servers.length === 0) return scene;
  drawGroups(scene);
  drawLinks(scene);
  drawGroupNames(scene);
  drawDials(scene);
  if (!crowded) for (const server of world.servers) drawLabel(scene, server);
  drawFlights(scene);
  if (crowded) drawTally(scene);
  for (const server of world.servers) drawServer(scene, server);
  if (crowded && world.servers[look.selected]) drawLabel(scene, world.servers[look.selected]);
  drawStrip(scene);
  return scene;
}

/** Draws a world at a time, over the rectangle from (0, 0) to `size`. */
export function drawStage(pen: Pen, world: World, time: number, size: Size, look: Look): void {
  const area = { left: 0, top: 0, right: size.width, bottom: size.height };
  paintShapes(pen, composeStage(world, time, size, look).shapes, look.theme.background, area);
}
