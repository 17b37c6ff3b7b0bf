/** A game in a list: who played, how far it went, and when. */

import { titleOf } from "../challenge/words.js";
import { element } from "./dom.js";
import { _, dateInWords, number } from "./i18n.js";

/** @typedef {{name: string, total: number, left: boolean, turns: number}} ListedSeat */

/** @param {string} status @param {ListedSeat[]} seats */
function progress(status, seats) {
  if (status === "finished") return "";
  if (status === "abandoned") return _("Game abandoned");
  const turn = Math.min(...seats.filter((seat) => !seat.left).map((seat) => seat.turns)) + 1;
  return status === "lobby" || turn === Infinity ? _("Not started") : _("Turn {n}", { n: turn });
}

/**
 * @param {{href: string, status: string, seats: ListedSeat[], at: number, remark?: string | false, seed?: string, rules?: string}} game
 * @param {HTMLElement} remover the button that takes it off the list
 */
export function gameLine({ href, status, seats, at, remark, seed, rules = "" }, remover) {
  const listed = status === "finished" ? [...seats].sort((one, other) => other.total - one.total) : seats;
  const players = listed.map(({ name, total }) => (status === "lobby" ? name : `${name} ${number(total)}`));
  const when = dateInWords(new Date(at), { hour: "numeric", minute: "2-digit" });
  const details = [progress(status, seats), seed ? titleOf({ seed, rules }) : when, remark]
    .filter(Boolean)
    .join(" · ");
  const link = element(
    "a",
    { href },
    element("span", { class: "name" }, players.join(" · ")),
    element("small", {}, details),
  );
  return element("li", {}, link, remover);
}
