/** The first script of every page. It chooses the language, then runs the page's words and its code. */

import { recall } from "./lib/memory.ts";
import { gameUnderWay } from "./lib/under-way.ts";

const { page, assets } = (document.currentScript as HTMLScriptElement).dataset;
const html = document.documentElement;

function chosenLanguage() {
  const wishes = [
    new URLSearchParams(location.search).get("lang"),
    recall("language", ""),
    /\byam_lang=(\w+)/.exec(document.cookie)?.[1],
    ...navigator.languages,
  ];
  return wishes.map((wish) => wish?.slice(0, 2)).find((code) => code === "fr" || code === "en") ?? "en";
}

/** Opening the installed app goes straight back to the game under way. */
function gameToResume() {
  if (page !== "index" || location.search || location.hash) return null;
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const launched = visit?.type === "navigate" && !document.referrer.startsWith(location.origin);
  return launched && matchMedia("(display-mode: standalone)").matches ? gameUnderWay() : null;
}

function run(file: string) {
  // Scripts that are not `async` download side by side, and run in order.
  document.head.append(
    Object.assign(document.createElement("script"), { src: `${assets}/${file}`, async: false }),
  );
}

/** The home page turns into the table where it stands, which is far quicker than opening another page. */
function becomeTable(game: string) {
  history.replaceState(null, "", `${assets}/../../table.html?game=${game}`);
  document.querySelector('link[href$="/index.css"]')?.setAttribute("href", `${assets}/table.css`);
}

const game = gameToResume();
const shown = game ? "table" : page;
if (game) becomeTable(game);
html.lang = chosenLanguage();
run(`words/${shown}.${html.lang}.js`);
run(`${shown}.js`);
