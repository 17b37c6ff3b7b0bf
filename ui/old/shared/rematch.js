/** A rematch leaves nobody behind: whatever page she is on, she hears of it and has her seat. */

import { isAlone } from "../phone/presence.js";
import { request } from "./api.js";
import { button, element, icon } from "./dom.js";
import { _ } from "./i18n.js";
import { EVENING_MS, enterGame, knownGames, recallGame, rememberGame } from "./memory.js";
import { served } from "./places.js";
import { worded } from "./refusals.js";

const ASK_EVERY_MS = 4000;
const MOST_WATCHED = 2;

/**
 * The token of an earlier game that holds a seat in this one, as it does in a rematch.
 * @param {string} id @returns {Promise<string | null>}
 */
export async function inheritedToken(id) {
  const tokens = [...new Set(knownGames().flatMap(([, { token }]) => token ?? []))];
  return tokens.length ? (await request(`/api/games/${id}/tokens`, { body: { tokens } })).token : null;
}

/** @param {string} id */
async function lookForRematch(id) {
  const { next, status } = await request(`/api/games/${id}`);
  if (recallGame(id).invited && !["lobby", "playing"].includes(status)) rememberGame(id, { invited: false });
  if (!next) return;
  const token = recallGame(next).token ? null : await inheritedToken(next);
  rememberGame(id, { told: true });
  if (!token) return;
  rememberGame(next, { token, invited: true });
  await lookForRematch(next); // She is not called to one that has ended since.
  dispatchEvent(new Event("gameschange"));
}

function showInvitation() {
  const [id, game] =
    knownGames().find(([, { invited, at }]) => invited && Date.now() - at < EVENING_MS) ?? [];
  const shown = document.querySelector("#rematch-call");
  if (shown?.getAttribute("data-game") === id) return;
  shown?.remove();
  if (!id || !game) return;
  const dismiss = () => {
    rememberGame(id, { invited: false });
    showInvitation();
  };
  document.body.append(
    element(
      "div",
      { id: "rematch-call", class: "notice", role: "alert", "data-game": id },
      element("span", {}, _("The rematch is on, and your seat is waiting.")),
      element("a", { class: "button primary", href: enterGame(id, game.token ?? null) }, _("Go there")),
      button({ class: "button quiet", "aria-label": _("Close") }, dismiss, icon("close")),
    ),
  );
}

/** @param {boolean} whateverTheAge */
async function look(whateverTheAge) {
  // A table has its own way to the next game, and one in play must not be covered.
  if (document.hidden || isAlone() || document.querySelector("#game:not([data-over])")) return;
  const waiting = knownGames().filter(([, game]) => game.token && !game.followed && !game.told);
  for (const [id, { at }] of waiting.slice(0, MOST_WATCHED)) {
    if (location.pathname === `/g/${id}` || !(whateverTheAge || Date.now() - at < EVENING_MS)) continue;
    await lookForRematch(id).catch((error) => {
      if (worded(error).code === "game_not_found") rememberGame(id, { told: true, invited: false });
    });
  }
  if (!document.querySelector("#next-game:not([hidden])")) showInvitation();
}

export async function watchForRematches() {
  for (let first = true; served; first = false) {
    await look(first);
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  }
}
