/** The TV view's winning chances, above each sheet. The server works them out after each write. */

import { element, find, findAll, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";

/** @import { Table } from "./table.js" */

const PAUSE_MS = 1000;
const RETRY_MS = 10_000;

/** @param {Table} table What the chances depend on; empty when there are none to show. */
function factsOf({ state: { status, seats } }) {
  const staying = seats.filter((seat) => !seat.left);
  if (status !== "playing" || staying.length < 2) return "";
  return JSON.stringify(staying.map(({ player, sheet }) => [player, sheet]));
}

/** @param {Map<string, number>} chances by player */
function show(chances) {
  for (const sheet of findAll("#sheets .sheet")) {
    const chance = chances.get(sheet.dataset.player ?? "");
    let bar = /** @type {HTMLElement | null} */ (sheet.querySelector(".chance"));
    if (chance === undefined) {
      bar?.remove();
      continue;
    }
    if (!bar) find(".sheet-title", sheet).after((bar = element("p", { class: "chance" })));
    bar.style.setProperty("--chance", String(chance));
    // While the game runs, rounding must not say that it is over.
    const n = Math.min(Math.max(Math.round(100 * chance), 1), 99);
    const sign = chance < 0.01 ? "<\u00a0" : chance > 0.99 ? ">\u00a0" : "";
    setText(bar, _("Wins: {n}%", { n: sign + n }));
  }
}

/** @param {Table} table */
export function mountChances(table) {
  const { server, id } = table.link;
  if (id || !server) return;
  /** @type {Map<string, number>} */
  let chances = new Map();
  let shownFor = "";
  let asking = false;

  const follow = async () => {
    const [facts, { seats }] = [factsOf(table), table.state];
    if (!facts) chances = new Map();
    show(chances);
    if (asking || !facts || facts === shownFor) return;
    asking = true;
    const answer = await server.chances().catch(() => null);
    shownFor = answer ? facts : "";
    chances = new Map();
    seats.forEach((seat, at) => answer && !seat.left && chances.set(seat.player, answer.chances[at]));
    show(factsOf(table) ? chances : new Map());
    setTimeout(
      () => {
        asking = false;
        follow();
      },
      answer ? PAUSE_MS : RETRY_MS,
    );
  };
  table.on("change", follow);
}
