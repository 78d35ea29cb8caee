import type { World } from "../events/world.ts";
import { drawFlights } from "./flights.ts";
import { drawLabel } from "./labels.ts";
import { layoutOf } from "./layout.ts";
import { drawGroupNames, drawGroups, drawLinks } from "./links.ts";
import type { Look, Size } from "./look.ts";
import { drawStrip, drawTally } from "./notices.ts";
import { forgetFont, type Pen, type Scene } from "./scene.ts";
import { drawServer } from "./servers.ts";

/** Draws a world at a time, over the rectangle from (0, 0) to `size`. It depends on nothing but its arguments. */
export function drawStage(pen: Pen, world: World, time: number, size: Size, look: Look): void {
  pen.fillStyle = look.theme.background;
  pen.fillRect(0, 0, size.width, size.height);
  if (world.servers.length === 0) return;
  const layout = layoutOf(world.setup, size);
  const scene: Scene = { pen, world, time, size, look, layout };
  forgetFont(pen);
  pen.textBaseline = "middle";
  drawGroups(scene);
  drawLinks(scene);
  drawGroupNames(scene);
  if (layout.crowded) drawTally(scene);
  for (const server of world.servers) if (!layout.crowded) drawLabel(scene, server);
  drawFlights(scene);
  for (const server of world.servers) drawServer(scene, server);
  if (layout.crowded && world.servers[look.selected]) drawLabel(scene, world.servers[look.selected]);
  drawStrip(scene);
}
