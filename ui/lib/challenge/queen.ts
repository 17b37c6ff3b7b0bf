/** The queen takes a challenge. Like anyone, she sees no throw before it is made. */

import { commandFor, Thinking } from "../../engine/live/thinking.js";
import { RuleSet } from "../../engine/rules/ruleset.js";
import { Game } from "../../engine/table/game.js";
import { playAlone } from "../../engine/table/links.js";
import type { KitData } from "../kit.ts";
import { networkOf } from "../networks.ts";
import { thinkerOf } from "../thinking.ts";

export async function queensSheet(kit: KitData, seed: string) {
  const thinking = new Thinking(thinkerOf, kit);
  const start = Game.challenge(new RuleSet(kit), { seed, name: "Queen", retry: false }, 0);
  let game = playAlone(start, { do: "throw" });
  // Without her network she plays otherwise, and friends would not see the same score.
  await networkOf(kit);
  while (game.table.status === "playing") {
    const { position } = game.table.seats[0];
    const choice = position.throws ? await thinking.choose(position, "queen", 0) : { keep: [] };
    game = playAlone(game, commandFor(choice, position));
  }
  return game.table.seats[0].position.sheet;
}
