import type { Point } from "./layout.ts";
import { along, distance, type Scene } from "./scene.ts";

/** How far a group's region reaches from its members, in their radii. */
const reach = 1.48;

/** The places of each group's members, in their order round the ring. */
function regions({ world, layout }: Scene): Map<number, Point[]> {
  const places = new Map<number, Point[]>();
  for (const seat of world.setup.groups > 0 ? layout.order : []) {
    const { group } = world.setup.members[seat];
    if (group > 0) places.set(group, [...(places.get(group) ?? []), layout.places[seat]]);
  }
  return places;
}

/** Groups, as shaded regions under their members. */
export function drawGroups(scene: Scene): void {
  const { layout, look } = scene;
  const width = (2 * reach * layout.radius) / layout.scale;
  for (const places of regions(scene).values()) {
    // A band of no length would not be drawn.
    const points = [{ x: places[0].x - 0.1, y: places[0].y }, ...places];
    scene.path("band", points, { stroke: look.theme.muted, width: width + 2, alpha: 0.45 });
    scene.path("band", points, { stroke: look.theme.surface, width });
  }
}

/** Each group's name, on the inner edge of its region. */
export function drawGroupNames(scene: Scene): void {
  const { layout, look } = scene;
  const { centre, scale } = layout;
  const groups = regions(scene);
  for (const [group, places] of groups.size > 9 ? [] : groups) {
    const middle = (places.length - 1) / 2;
    const anchor = along(places[Math.floor(middle)], places[Math.ceil(middle)], 0.5);
    const text = look.t("core.stage.group", { group });
    const width = scene.measure(text, 11, 600) + 12 * scale;
    const way = distance(anchor, centre) || 1;
    const clear =
      layout.radius * (layout.crowded ? 4 : reach) + (width / 2) * Math.abs((anchor.x - centre.x) / way) + 6 * scale;
    const place = along(anchor, centre, Math.min(0.8, clear / way));
    scene.box(place, width, 17 * scale, { fill: look.theme.surface });
    scene.write(text, place, { size: 11, weight: 600, colour: look.theme.muted });
  }
}
