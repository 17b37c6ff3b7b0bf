/** The unfinished games in which this browser holds a seat: the server's, and this phone's own. */

import { phonesGames } from "../phone/games.js";
import { isAlone } from "../phone/presence.js";
import { request } from "../shared/api.js";
import { button, find, icon } from "../shared/dom.js";
import { gameLine } from "../shared/game-line.js";
import { _, ngettext } from "../shared/i18n.js";
import { knownGames, recallGame, rememberGame } from "../shared/memory.js";
import { pageAddress } from "../shared/places.js";
import { worded } from "../shared/refusals.js";
import { turnsPlayed } from "../table/state.js";

/** @import { State } from "../table/state.js" */
/** @typedef {Parameters<typeof gameLine>[0] & {id: string}} Unfinished */

const MOST_SHOWN = 5;
const section = find("#resume");

/** @param {string} id @param {number} at @returns {Promise<Unfinished[]>} */
async function ifUnfinished(id, at) {
  try {
    /** @type {State} */
    const { status, seats } = await request(`/api/games/${id}`);
    const listed = seats.map((seat) => ({ ...seat, turns: turnsPlayed(seat) }));
    if (status === "lobby" || status === "playing")
      return [{ id, href: `/g/${id}`, status, seats: listed, at }];
  } catch (error) {
    if (worded(error).code !== "game_not_found") return [];
  }
  rememberGame(id, { closed: true });
  return [];
}

async function onServer() {
  const candidates = isAlone() ? [] : knownGames().filter(([, game]) => game.token && !game.closed);
  return (
    await Promise.all(candidates.slice(0, MOST_SHOWN).map(([id, { at }]) => ifUnfinished(id, at)))
  ).flat();
}

/** @returns {Promise<Unfinished[]>} */
async function onPhone() {
  return (await phonesGames())
    .filter(({ id, status }) => status === "playing" && !recallGame(id).closed)
    .map((game) => ({ ...game, href: pageAddress("table", { game: game.id }), at: game.updated_at }));
}

/** The latest is in view, and the others are folded away, so that Play stays in view too. @param {Unfinished[]} games */
function show(games) {
  const [first, ...others] = games.slice(0, MOST_SHOWN).map((game) => {
    const dismiss = () => {
      rememberGame(game.id, { closed: true });
      games.splice(games.indexOf(game), 1);
      show(games);
    };
    return gameLine(game, button({ class: "button quiet", "aria-label": _("Hide") }, dismiss, icon("close")));
  });
  section.hidden = !first;
  find("ul", section).replaceChildren(first ?? "");
  find("details", section).hidden = !others.length;
  find("details ul", section).replaceChildren(...others);
  find("summary", section).textContent = ngettext("{n} other game", "{n} other games", others.length);
  find(".hero").classList.toggle("giving-way", Boolean(first));
}

/** Each source shows as it comes, so that a silent server hides nothing. */
export function showUnfinishedGames() {
  /** @type {Unfinished[]} */
  const games = [];
  for (const source of [onPhone, onServer]) {
    source().then((found) => {
      games.push(...found);
      games.sort((one, other) => other.at - one.at);
      show(games);
    });
  }
}

addEventListener("gameschange", showUnfinishedGames);
