export { GoModule } from "./engine/client.ts";
