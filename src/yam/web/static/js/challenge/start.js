/** Going to a challenge's table. */

import { takeChallenge } from "../engine/games.js";
import { gameAddress, inWords, theStore } from "../phone/games.js";
import { _ } from "../shared/i18n.js";
import { recall } from "../shared/memory.js";
import { builtInKits } from "../shared/offer.js";
import { mainTry, triesAt } from "./days.js";
import { note, notesOn } from "./notes.js";

/** @import { Challenge } from "./days.js" */

/** The address of a new try, or of the one under way. @param {Challenge} challenge @param {string} [name] */
export async function tryAt(challenge, name) {
  const kit = (await builtInKits()).find(({ layout }) => layout.name === challenge.rules);
  const wanted = {
    seed: challenge.seed,
    name: name || recall("names", [""])[0] || _("Me"),
    retry: notesOn(challenge).tried,
    auto_throw: new Map(recall("options", [])).has("auto_throw"),
  };
  const id = await inWords(async () => takeChallenge(await theStore(), /** @type {any} */ (kit), wanted));
  note(challenge, { tried: true });
  return gameAddress("table", id);
}

/** The address of her result if she has one, and else of her try. @param {Challenge} challenge @param {string} [name] */
export async function placeIn(challenge, name) {
  const games = await inWords(async () => (await theStore()).summaries());
  const hers = mainTry(triesAt(games, challenge));
  return hers ? gameAddress("table", hers.id) : tryAt(challenge, name);
}
