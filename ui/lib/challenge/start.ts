/** Going to a challenge's table. */

import { takeChallenge } from "../../engine/games.js";
import { keyOf, newId, wholeGame } from "../../engine/live/stored.js";
import { Game } from "../../engine/table/game.js";
import { playAlone } from "../../engine/table/links.js";
import { _ } from "../i18n.ts";
import type { KitData } from "../kit.ts";
import { recall } from "../memory.ts";
import { ownName } from "../names/state.ts";
import { shippedKits } from "../offer.tsx";
import { gameAddress, theStore } from "../phone-games.ts";
import type { Challenge } from "./days.ts";
import { note, notesOn } from "./notes.ts";

async function kitOf({ rules }: Challenge) {
  return (await shippedKits()).built_in.find(({ layout }) => layout.name === rules) as KitData;
}

/** The address of a new try, or of the one under way. */
export async function tryAt(challenge: Challenge, name = ownName()) {
  const wanted = {
    seed: challenge.seed,
    name: name || _("Me"),
    retry: notesOn(challenge).tried,
    auto_throw: recall<{ auto_throw?: boolean }>("options", {}).auto_throw === true,
  };
  const id = await takeChallenge(await theStore(), await kitOf(challenge), wanted);
  note(challenge, { tried: true });
  return gameAddress("table", id);
}

/** Make a game of this phone's from the link of a try that she played in another browser. Gives its address. */
export async function adoptTry({ table, entries }: Game) {
  const challenge = { seed: table.seed ?? "", rules: table.rules.name };
  const retry = table.retry || Boolean(notesOn(challenge).tried);
  const at = Date.now();
  let game = Game.challenge(table.rules, { seed: challenge.seed, name: table.seats[0].name, retry }, at);
  for (const { type, hold, box } of entries) {
    if (["throw", "announce", "write"].includes(type)) game = playAlone(game, { do: type, hold, box }, at);
  }
  const [id, kit] = [newId(), await kitOf(challenge)];
  await (await theStore()).add(wholeGame(id, kit, keyOf(kit), game));
  note(challenge, { tried: true });
  return gameAddress("table", id);
}
