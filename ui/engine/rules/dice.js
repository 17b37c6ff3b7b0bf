/** Five dice, and which of them are held. */

import { Refused } from "./errors.js";

export const POSITIONS = [0, 1, 2, 3, 4];
export const THROWS_PER_TURN = 3;
export const FACES = [1, 2, 3, 4, 5, 6];

/** @param {number} count @param {number} lowest @returns {string[]} */
function sortedThrows(count, lowest) {
  if (!count) return [""];
  return FACES.slice(lowest - 1).flatMap((face) => sortedThrows(count - 1, face).map((rest) => face + rest));
}

const PLACES = new Map(sortedThrows(POSITIONS.length, 1).map((faces, place) => [faces, place]));
export const DISTINCT_THROWS = PLACES.size;

/** Where a row's `scores` hold the points of these dice. @param {number[]} dice */
export function placeOf(dice) {
  return /** @type {number} */ (PLACES.get([...dice].sort().join("")));
}

/** @param {number[]} dice */
export function asDice(dice) {
  if (dice.length === POSITIONS.length && dice.every((face) => FACES.includes(face))) return dice;
  throw new Refused("bad_dice", { dice });
}

/** @param {number[]} hold */
export function asHold(hold) {
  const held = POSITIONS.filter((at) => hold.includes(at));
  if (held.length !== hold.length) throw new Refused("bad_hold", { hold });
  return held;
}

/** The positions to hold in order to keep these faces. @param {number[]} dice @param {number[]} keep */
export function holdFor(dice, keep) {
  /** @type {number[]} */
  const held = [];
  for (const face of keep) {
    const position = POSITIONS.find((at) => dice[at] === face && !held.includes(at));
    if (position === undefined) throw new Refused("face_not_thrown", { face, dice });
    held.push(position);
  }
  return held.sort();
}
