import "../fle-playground.ts";
import "./page.css";
import type { FlePlayground } from "../element/playground.ts";

const playground = document.querySelector("fle-playground") as unknown as FlePlayground;
playground.host.load("servers 1-5\n\nat 0s start 1-5\n", { play: true });
