/** What imaginary players expect of a difference that has a floor or a factor: see `difference.py`. */

import { factorOf, gapOf } from "./memo.js";
import { CHANCES, FIRST_THROW } from "./multisets.js";
import { sum } from "./rules.js";

/** @import { Rules } from "./rules.js" */

const BEST_OF = [1, 8, 32, 256];
const WRITTEN = [{ points: 0, odds: BEST_OF.map(() => 1) }];

export class Prospects {
  /** @type {Map<number, {floored: number[], gaps: number[]}>} */
  #known = new Map();

  /** @param {Rules} rules */
  constructor({ difference, rows }) {
    this.rule = difference;
    const drawsOf = (/** @type {number} */ bit) => bestOf(rows[Math.log2(bit)]);
    this.plus = drawsOf(difference.plus);
    this.minus = drawsOf(difference.minus);
    const factors = difference.times ? drawsOf(difference.times) : [{ ...WRITTEN[0], points: 1 }];
    this.openFactors = BEST_OF.map((_, at) => sum(factors.map(({ points, odds }) => points * odds[at])));
  }

  /** For each player: the factor at the end, and Plus − Moins with its floor and without.
   * @param {number} open @param {number} memo */
  of(open, memo) {
    const { plus, minus, times } = this.rule;
    const factors = open & times || !times ? this.openFactors : BEST_OF.map(() => factorOf(memo));
    return { factors, ...this.#sides(Math.sign(open & plus), Math.sign(open & minus), gapOf(memo)) };
  }

  /** @param {number} plusOpen @param {number} minusOpen @param {number} gap */
  #sides(plusOpen, minusOpen, gap) {
    const key = 4 * gap + 2 * plusOpen + minusOpen;
    let means = this.#known.get(key);
    if (means) return means;
    this.#known.set(key, (means = { floored: BEST_OF.map(() => 0), gaps: BEST_OF.map(() => 0) }));
    for (const plus of plusOpen ? this.plus : WRITTEN)
      for (const minus of minusOpen ? this.minus : WRITTEN)
        for (let at = 0; at < BEST_OF.length; at++) {
          const [end, chance] = [gap + plus.points + minus.points, plus.odds[at] * minus.odds[at]];
          means.gaps[at] += chance * end;
          means.floored[at] += chance * Math.max(end, this.rule.floor);
        }
    return means;
  }
}

/** What a row can add to the total, and each player's chance of it.
 * @param {Rules["rows"][number]} row */
function bestOf({ possible, sign, scores }) {
  /** @param {number} most */
  const chance = (most) =>
    sum(scores.map((score, at) => (sign * score <= most ? CHANCES[FIRST_THROW + at] : 0)));
  return possible.map((score) => {
    const points = sign * score;
    const [atMost, below] = [chance(points), chance(points - 1)];
    return { points, odds: BEST_OF.map((throws) => atMost ** throws - below ** throws) };
  });
}
