/** The unfinished games in which this browser holds a seat. */

import { Refusal, request } from "../shared/api.js";
import { button, element, find, icon } from "../shared/dom.js";
import { _, language, number } from "../shared/i18n.js";
import { knownGames, rememberGame } from "../shared/memory.js";

/** @import { State } from "../table/state.js" */

const MOST_SHOWN = 5;
const section = find("#resume");

/** @param {string} id @returns {Promise<State | null>} */
async function unfinished(id) {
  try {
    /** @type {State} */
    const state = await request(`/api/games/${id}`);
    if (state.status === "lobby" || state.status === "playing") return state;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== "game_not_found") return null;
  }
  rememberGame(id, { closed: true });
  return null;
}

/** @param {string} id @param {State} state @param {number} at */
function line(id, state, at) {
  const lobby = state.status === "lobby";
  const players = state.seats.map((seat) => (lobby ? seat.name : `${seat.name} ${number(seat.total)}`));
  const turn =
    Math.min(...state.seats.filter((seat) => !seat.left).map((seat) => Object.keys(seat.sheet).length)) + 1;
  const when = new Date(at).toLocaleString(language, {
    day: "numeric",
    month: "long",
    hour: "numeric",
    minute: "2-digit",
  });
  const dismiss = () => {
    rememberGame(id, { closed: true });
    item.remove();
    section.hidden = !section.querySelector("li");
  };
  const progress = lobby || turn === Infinity ? _("Not started") : _("Turn {n}", { n: turn });
  const link = element(
    "a",
    { href: `/g/${id}` },
    element("span", { class: "name" }, players.join(" · ")),
    element("small", {}, `${progress} · ${when}`),
  );
  const item = element(
    "li",
    {},
    link,
    button({ class: "button quiet", "aria-label": _("Hide") }, dismiss, icon("close")),
  );
  return item;
}

export async function showUnfinishedGames() {
  const candidates = knownGames()
    .filter(([, game]) => game.token && !game.closed)
    .slice(0, MOST_SHOWN);
  const states = await Promise.all(candidates.map(([id]) => unfinished(id)));
  const lines = candidates.flatMap(([id, { at }], index) =>
    states[index] ? [line(id, states[index], at)] : [],
  );
  find("ul", section).replaceChildren(...lines);
  section.hidden = !lines.length;
}
