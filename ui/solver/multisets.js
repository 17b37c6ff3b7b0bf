/** Dice without their positions: the 462 keeps, the last 252 of which are the throws. */

import { FACES } from "../engine/rules/dice.js";

export const DICE = 5;

/** @type {number[][]} Sorted faces, smallest keeps first. The throws come in a layout's order. */
export const KEEPS = [[]];
for (const keep of KEEPS)
  if (keep.length < DICE) for (const face of FACES.slice((keep.at(-1) ?? 1) - 1)) KEEPS.push([...keep, face]);

export const FIRST_THROW = KEEPS.findIndex((keep) => keep.length === DICE);

/** The same for any order: three bits count the dice of each face.
 * @param {readonly number[]} faces */
const codeOf = (faces) => faces.reduce((code, face) => code + (1 << (3 * face)), 0);
const CODES = KEEPS.map(codeOf);
const INDEXES = new Map(CODES.map((code, index) => [code, index]));

/** @param {readonly number[]} faces */
export const keepIndex = (faces) => /** @type {number} */ (INDEXES.get(codeOf(faces)));

/** @param {readonly number[]} dice */
export const throwIndex = (dice) => keepIndex(dice) - FIRST_THROW;

/** `[6 * keep + face - 1]`: the keep with that die added. */
const ONE_MORE = Uint16Array.from(
  { length: 6 * FIRST_THROW },
  (_, at) => INDEXES.get(CODES[Math.floor(at / 6)] + codeOf([FACES[at % 6]])) ?? 0,
);

/** `[5 * keep + n]`: the keeps with one die taken away. The empty keep fills the rest. */
const ONE_FEWER = new Uint16Array(DICE * KEEPS.length);
const linked = new Uint8Array(KEEPS.length);
ONE_MORE.forEach((more, at) => (ONE_FEWER[DICE * more + linked[more]++] = Math.floor(at / 6)));

/** The distinct keeps of a throw, from none to four dice.
 * @param {readonly number[]} dice */
export function keepsOf(dice) {
  const holds = Array.from({ length: 2 ** DICE - 1 }, (_, held) => dice.filter((_, at) => (held >> at) & 1));
  return [...new Set(holds.map(keepIndex))].sort((a, b) => a - b);
}

/** Give each keep the mean of the six keeps with one more die, from the throws down.
 * @param {Float64Array} worth `[keep]`, of which the throws are given */
export function average(worth) {
  const more = ONE_MORE;
  for (let keep = FIRST_THROW - 1, at = 6 * keep; keep >= 0; keep--, at -= 6) {
    const low = worth[more[at]] + worth[more[at + 1]] + worth[more[at + 2]];
    worth[keep] = (low + worth[more[at + 3]] + worth[more[at + 4]] + worth[more[at + 5]]) * (1 / 6);
  }
}

/** The larger of two, to within rounding. With no branch to mispredict, it is twice as fast as `Math.max`.
 * @param {number} a @param {number} b */
export const larger = (a, b) => (a + b + Math.abs(a - b)) * 0.5;

/** Give each keep and throw the best of itself and of the keeps within it.
 * @param {Float64Array} worth `[keep]` */
export function spreadBest(worth) {
  const fewer = ONE_FEWER;
  for (let keep = 1, at = 5; keep < worth.length; keep++, at += 5) {
    let best = larger(
      larger(worth[keep], worth[fewer[at]]),
      larger(worth[fewer[at + 1]], worth[fewer[at + 2]]),
    );
    // Few keeps show more than three faces.
    if (fewer[at + 3]) best = larger(best, larger(worth[fewer[at + 3]], worth[fewer[at + 4]]));
    worth[keep] = best;
  }
}

/** Hand the chance of each keep on to the throws that it leads to.
 * @param {Float64Array} chances `[keep]` */
export function scatter(chances) {
  ONE_MORE.forEach((more, at) => (chances[more] += chances[Math.floor(at / 6)] / 6));
  return chances.fill(0, 0, FIRST_THROW);
}

/** `[keep]`: the chance of each throw of all five dice; 0 for a smaller keep. */
export const CHANCES = scatter(Float64Array.from(KEEPS, (keep) => Number(!keep.length)));
