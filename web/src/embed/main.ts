// The page for an iframe. Its fragment is a share link's, and its query gives the element's attributes.
import "../fle-playground.ts";
import "./embed.css";
import type { FlePlayground } from "../element/playground.ts";
import { readFragment } from "../features/share/link.ts";
import { chooseLanguage } from "../words/catalogue.ts";

/** There is no `src` or `poster`, so that no address can make this page fetch from another host. */
const attributes = "lesson controls panels panel hide start end select zxid pace autoplay loop theme lang".split(" ");

const playground = document.querySelector("fle-playground") as unknown as FlePlayground;
const query = new URLSearchParams(location.search);
document.documentElement.lang = chooseLanguage([query.get("lang") ?? "", ...navigator.languages].filter(Boolean));
addEventListener("hashchange", () => location.reload());

async function open(): Promise<void> {
  const lesson = new URLSearchParams(location.hash.slice(1)).get("lesson");
  if (lesson) query.set("lesson", lesson);
  let text: string | undefined;
  if (!query.has("lesson")) {
    const moment = await readFragment(location.hash.slice(1));
    text = moment.text;
    playground.setAttribute("start", `${(moment.at / 1e6).toFixed(6)}s`);
    if (moment.server !== undefined) playground.setAttribute("select", String(moment.server));
  }
  for (const [name, value] of query) if (attributes.includes(name)) playground.setAttribute(name, value);
  if (text !== undefined) playground.scenario = text;
}

open().catch(async (cause) => {
  const { explainLink } = await import("../features/share/index.ts");
  playground.host.notify(await explainLink(playground.host, cause));
});
