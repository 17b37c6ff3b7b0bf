/** Going to a challenge's table. */

import { takeChallenge } from "../../engine/games.js";
import { gameAddress, phonesGames, theStore } from "../phone/games.js";
import { _ } from "../shared/i18n.js";
import { ownName, recall } from "../shared/memory.js";
import { builtInKits } from "../shared/offer.js";
import { mainTry, triesAt } from "./days.js";
import { note, notesOn } from "./notes.js";

/** @import { KitData } from "../shared/kit.js" */
/** @import { Challenge } from "./days.js" */

/** The address of a new try, or of the one under way. @param {Challenge} challenge @param {string} [name] */
export async function tryAt(challenge, name) {
  const kit = (await builtInKits()).find(({ layout }) => layout.name === challenge.rules);
  const wanted = {
    seed: challenge.seed,
    name: name || ownName() || _("Me"),
    retry: notesOn(challenge).tried,
    auto_throw: new Map(recall("options", [])).has("auto_throw"),
  };
  const id = await takeChallenge(await theStore(), /** @type {KitData} */ (kit), wanted);
  note(challenge, { tried: true });
  return gameAddress("table", id);
}

/** The address of her result if she has one, and else of her try. @param {Challenge} challenge @param {string} [name] */
export async function placeIn(challenge, name) {
  const hers = mainTry(triesAt(await phonesGames(), challenge));
  return hers ? gameAddress("table", hers.id) : tryAt(challenge, name);
}
