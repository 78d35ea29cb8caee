import type { Theme } from "../stage/look.ts";

/**
 * A canvas cannot read CSS variables, so a hidden probe wears the theme in these properties. Its styles give each a
 * transition, whose end says that the theme has changed, whatever changed it.
 */
export function readTheme(probe: Element): Theme {
  const style = getComputedStyle(probe);
  return {
    dark: style.floodColor === "rgb(0, 0, 0)",
    font: style.fontFamily,
    background: style.backgroundColor,
    ink: style.color,
    surface: style.borderTopColor,
    muted: style.borderRightColor,
    line: style.borderBottomColor,
    accent: style.borderLeftColor,
    good: style.outlineColor,
    bad: style.textDecorationColor,
    warn: style.columnRuleColor,
  };
}
