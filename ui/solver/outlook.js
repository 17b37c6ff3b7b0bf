/** How a column's bonus looks to several imaginary players: the network's most useful inputs.
 * The twin of `outlook.py`, which explains them. A set of faces is worked out when it is first needed. */

import { FACES } from "../engine/rules/dice.js";
import { DICE } from "./multisets.js";
import { sum } from "./rules.js";

/** @import { BonusRule } from "./memo.js" */

const NEVER = 1e6;
const WAYS = [1, 5, 10, 10, 5, 1];

/** The chance of each count, and the price of drawing again as a share of the bonus. */
const PLAYERS = [
  ...[0.25, 0.4, 0.52, 0.64, 0.76].map((chance) => [chance, NEVER]),
  ...[0.3, 0.15, 0.07, 0.03].map((price) => [1 - (5 / 6) ** 3, price]),
  ...[0.06, 0.03, 0.015, 0.006].map((price) => [1 / 6, price]),
  [0.3, 0.08],
].map(([chance, price]) => ({
  odds: Float64Array.from(WAYS, (ways, count) => ways * chance ** count * (1 - chance) ** (DICE - count)),
  price,
}));

export const OUTLOOK_SIZE = PLAYERS.length + 2;

/** @param {number} faces bit 0 is the ace @param {number} face */
const has = (faces, face) => (faces >> (face - 1)) & 1;

export class Outlook {
  /** @type {Float64Array[][]} `[open faces][player][missing points]` */
  #values = [];

  /** @param {BonusRule} bonus
   * @param {number[] | null} order the faces as an ordered column takes them */
  constructor(bonus, order) {
    this.bonus = bonus;
    this.order = order;
    this.#values[0] = PLAYERS.map(() => new Float64Array(bonus.goal + 1));
    /** @param {(missing: number, points: number) => number} find */
    const tabled = (find) =>
      FACES.map((face) =>
        Int32Array.from({ length: (bonus.goal + 1) * WAYS.length }, (_, at) =>
          find(Math.floor(at / WAYS.length), face * (at % WAYS.length)),
        ),
      );
    /** `[face - 1][missing, count]`, like `won`. */
    this.left = tabled((missing, points) => bonus.missingAfter(missing, points, DICE * sum(FACES)));
    this.won = tabled((missing, points) => bonus.won(missing, points));
  }

  /** Write the inputs from `at` on. They are all 0 when no bonus is at stake.
   * @param {number} faces @param {number} missing @param {Float64Array} inputs @param {number} at */
  encode(faces, missing, inputs, at) {
    inputs.fill(0, at, at + OUTLOOK_SIZE);
    if (!missing) return;
    inputs[at++] = 1;
    inputs[at++] = Math.min(1, missing / (DICE * sum(FACES.filter((face) => has(faces, face)))));
    for (const worth of this.#valuesOf(faces)) inputs[at++] = (worth[missing] - worth[0]) / this.bonus.most;
  }

  /** @param {number} faces @returns {Float64Array[]} */
  #valuesOf(faces) {
    if (this.#values[faces]) return this.#values[faces];
    const open = (this.order ?? FACES).filter((face) => has(faces, face));
    const next = this.order ? open.slice(0, 1) : open;
    const values = PLAYERS.map(() => new Float64Array(this.bonus.goal + 1));
    for (const face of next) {
      const following = this.#valuesOf(faces ^ (1 << (face - 1)));
      PLAYERS.forEach(({ odds, price }, player) =>
        this.#addDraw(
          values[player],
          1 / next.length,
          following[player],
          face,
          odds,
          price * this.bonus.most,
        ),
      );
    }
    return (this.#values[faces] = values);
  }

  /** Add a share of the worth of drawing this face until enough dice match.
   * @param {Float64Array} values @param {number} share @param {Float64Array} following
   * @param {number} face @param {Float64Array} odds @param {number} price */
  #addDraw(values, share, following, face, odds, price) {
    const [left, won] = [this.left[face - 1], this.won[face - 1]];
    for (let missing = 0; missing < values.length; missing++) {
      let best = -Infinity;
      let accepted = 0;
      let gained = 0;
      for (let count = DICE; count >= 0; count--) {
        const at = missing * WAYS.length + count;
        accepted += odds[count];
        gained += odds[count] * (count * face + won[at] + following[left[at]]);
        const worth = (gained - price * (1 - accepted)) / accepted;
        if (worth > best) best = worth;
      }
      values[missing] += share * best;
    }
  }
}
