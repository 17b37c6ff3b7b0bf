/** Making a game on this device. */

import { localZone } from "./dates.js";
import { keyOf, newId, wholeGame } from "./live/stored.js";
import { Fields } from "./rules/fields.js";
import { RuleSet } from "./rules/ruleset.js";
import { fold } from "./rules/text.js";
import { Game } from "./table/game.js";
import { BOT_LEVELS, readSettings } from "./table/settings.js";

/** @import { Kit } from "./rules/ruleset.js" */
/** @import { Store } from "./store.js" */
/** @import { Settings } from "./table/settings.js" */

/**
 * Store a game that has started, and give its id. Bots sit after the players.
 * @param {Store} store @param {Kit} kit
 * @param {{players: string[], bots?: {level: string, name: string}[], settings?: Partial<Settings>}} wanted
 */
export async function createGame(store, kit, { players, bots = [], settings = {} }, at = Date.now()) {
  const chosen = readSettings({ ...settings, clock_s: settings.clock_s === 0 ? null : settings.clock_s });
  let game = Game.open(new RuleSet(kit), chosen, at, localZone());
  for (const name of players) game = game.join({ name }, at);
  for (const bot of bots) {
    const level = new Fields(bot, "bots").choice("level", BOT_LEVELS);
    game = game.join({ name: freeName(game, bot.name), bot: level }, at);
  }
  const id = newId();
  await store.add(wholeGame(id, kit, keyOf(kit), game.start(at)));
  return id;
}

/**
 * The id of this device's try at a challenge: the one under way, or else a new one. Only the first counts.
 * @param {Store} store @param {Kit} kit
 * @param {{seed: string, name: string, retry?: boolean, auto_throw?: boolean}} wanted `retry` if an earlier
 *   try may have been deleted
 */
export function takeChallenge(store, kit, wanted, at = Date.now()) {
  return store.findOrAdd(wanted.seed, (all) => {
    const tries = all.filter((game) => game.fingerprint === kit.layout.fingerprint);
    const underWay = tries.find(({ status }) => status === "playing");
    if (underWay) return underWay.id;
    const retry = Boolean(wanted.retry) || tries.length > 0;
    const game = Game.challenge(new RuleSet(kit), { ...wanted, retry, zone: localZone() }, at);
    return wholeGame(newId(), kit, keyOf(kit), game);
  });
}

/** A bot whose name is taken gets a number. @param {Game} game @param {string} name */
function freeName({ table }, name) {
  const taken = table.seats.map((seat) => fold(seat.name));
  for (let number = 1; ; number++) {
    const numbered = number > 1 ? `${name} ${number}` : name;
    if (!taken.includes(fold(numbered))) return numbered;
  }
}
