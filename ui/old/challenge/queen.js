/** The queen takes a challenge. Like anyone, she sees no throw before it is made. */

import { Thinking, commandFor } from "../../engine/live/thinking.js";
import { RuleSet } from "../../engine/rules/ruleset.js";
import { Game } from "../../engine/table/game.js";
import { playAlone } from "../../engine/table/links.js";
import { thinkerOf } from "../phone/thinking.js";

const NETWORK_WAIT_MS = 2000;
const NETWORK_WAITS = 10;

/** @param {import("../shared/kit.js").KitData} kit @param {string} seed @param {string} name */
export async function queensGame(kit, seed, name) {
  const thinking = new Thinking(({ layout }) => thinkerOf(layout), kit);
  let game = playAlone(Game.challenge(new RuleSet(kit), { seed, name, retry: false }, 0), { do: "throw" });
  // Without her network she plays otherwise, and friends would not see the same score.
  for (let waits = 0; waits < NETWORK_WAITS; waits++) {
    if (!(await thinking.advise(game.table.seats[0].position)).approximate) break;
    await new Promise((resolve) => setTimeout(resolve, NETWORK_WAIT_MS));
  }
  while (game.table.status === "playing") {
    const { position } = game.table.seats[0];
    const choice = position.throws ? await thinking.choose(position, "queen", 0) : { keep: [] };
    game = playAlone(game, commandFor(choice, position));
  }
  return game;
}
