/** The records that a finished game broke: the club's word if there is one, and else this phone's own. */

import { dayOf } from "../challenge/days.js";
import { broken } from "../history/standings.js";
import { phonesGames } from "../phone/games.js";
import { isAlone } from "../phone/presence.js";
import { request } from "../shared/api.js";
import { element, find } from "../shared/dom.js";
import { _, number } from "../shared/i18n.js";
import { ignoreRefusal } from "../shared/refusals.js";

/** @import { Table } from "./table.js" */

/** @typedef {[title: string, sentence: string][]} Announcements */

let askedAbout = "";

/** @param {string} id @returns {Promise<Announcements>} */
async function ofPhonesGame(id) {
  const games = await phonesGames();
  const game = games.find((other) => other.id === id);
  if (!game) return [];
  // A club keeps no record of the challenges between friends.
  if (!isAlone() && (!game.seed || dayOf(game))) {
    try {
      await (await import("../phone/sending.js")).sendGames();
      const query = { started_ms: String(game.created_at), player: game.seats[0].player };
      const feats = await request(`/club/phone-feats?${new URLSearchParams(query)}`);
      if (feats) return feats;
    } catch (error) {
      ignoreRefusal(error);
    }
  }
  return broken(games, game).map(({ name, total, beaten, everyones }) => [
    everyones ? _("This phone's record!") : _("Personal best!"),
    _("{record}: {value} for {names} (before: {beaten}).", {
      record: game.seed ? _("Best score in a challenge") : _("Best score"),
      names: name,
      value: number(total),
      beaten: number(beaten),
    }),
  ]);
}

/** With real dice a total may be corrected after the end, so this may be called again. @param {Table} table */
export async function showFeats({ link, state }) {
  const about = JSON.stringify(state.seats.map(({ name, total }) => [name, total]));
  if (about === askedAbout || !link.id) return;
  askedAbout = about;
  /** The result stands without them, and a lost link has its own notice. @type {Announcements | null} */
  const feats = await (link.server ? request(`/club/games/${link.id}/feats`) : ofPhonesGame(link.id)).catch(
    ignoreRefusal,
  );
  if (about !== askedAbout) return;
  find("#feats").replaceChildren(
    ...(feats ?? []).map(([title, sentence]) =>
      element("li", {}, element("b", {}, `🏆 ${title}`), " ", sentence),
    ),
  );
}
