export { LessonCard as default } from "./card.ts";
export { Invitation, Menu } from "./menu.ts";
