/** From a game's review to puzzles. */

import { addPuzzles, deck } from "./deck.js";
import { keepKit, positionOf } from "./positions.js";

/** @import { Review } from "../review/verdict.js" */
/** @import { Kit } from "../shared/kit.js" */

const PUZZLES_A_SEAT = 3;
/** A closer call teaches nothing that she could see for herself. */
const SMALLEST_COST = 2;

/** Does nothing unless this device played that game, and has yet to take its puzzles.
 * @param {string} game @param {Kit} kit @param {Review} review */
export function collectPuzzles(game, kit, { seats }) {
  const hers = deck().waiting.find(({ id }) => id === game)?.seats ?? [];
  const found = hers.flatMap((seat) =>
    seats[seat].worst
      .filter(({ played, better }) => better.expected - played.expected >= SMALLEST_COST)
      .slice(0, PUZZLES_A_SEAT)
      .map((mistake, rank) => ({
        id: `${game} ${seat} ${rank}`,
        rules: kit.layout.fingerprint,
        name: seats[seat].name,
        turn: mistake.turn,
        position: positionOf(mistake),
        played: mistake.played,
      })),
  );
  if (found.length) keepKit(kit);
  addPuzzles(game, found);
}
