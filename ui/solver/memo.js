/** What a column remembers besides its open rows, and how a write changes it. The twin of `mechanisms/`,
 * which explains each field. */

import { DICE } from "./multisets.js";

/** @import { Bonus } from "./types.js" */

export const MISSING = (1 << 7) - 1;
export const YAM_SCORED = 1 << 7;
const [FACTOR_AT, GAP_AT, MEMO_BITS] = [8, 18, 30];
export const FACTOR = (1 << GAP_AT) - (1 << FACTOR_AT);
export const GAP = (1 << MEMO_BITS) - (1 << GAP_AT);
export const NOT_FIVE_ALIKE = -1;

/** @param {number} memo */
export const factorOf = (memo) => (memo & FACTOR) >> FACTOR_AT;

/** @param {number} memo */
export const gapOf = (memo) => (memo << (32 - MEMO_BITS)) >> (32 - MEMO_BITS + GAP_AT);

/** The bonus, in terms of the points missing to its goal. */
export class BonusRule {
  /** @param {Bonus | null} bonus */
  constructor(bonus) {
    this.steps = bonus ? [bonus, ...bonus.steps] : [];
    this.perPoint = bonus?.per_point ?? 0;
    this.goal = (this.steps.at(-1)?.threshold ?? 0) + Math.sign(this.perPoint);
    /** What a good column earns. */
    this.most = this.earned(this.goal + DICE);
  }

  /** @param {number} upper */
  earned(upper) {
    const { steps } = this;
    for (let at = steps.length - 1; at >= 0; at--)
      if (upper >= steps[at].threshold)
        return steps[at].points + this.perPoint * (upper - steps[0].threshold);
    return 0;
  }

  /** @param {number} upper @param {number} reach the most that the open rows can add */
  missing(upper, reach) {
    return this.earned(upper + reach) > this.earned(upper) ? Math.max(this.goal - upper, 1) : 0;
  }

  /** @param {number} missing @param {number} points @param {number} reach */
  missingAfter(missing, points, reach) {
    return missing && this.missing(this.goal - missing + points, reach);
  }

  /** @param {number} missing @param {number} points */
  won(missing, points) {
    return missing && this.earned(this.goal - missing + points) - this.earned(this.goal - missing);
  }
}

/**
 * @typedef {{plus: number, minus: number, times: number, rows: number, floor: number}} Difference
 *   the bit of each row that must be remembered, and of all three
 * @typedef {{yam: number, lower: number, wild: boolean, forced: boolean, extra: number}} Joker
 * @typedef {{upper: number, points: number, asJoker: number, own: number}} Outcome
 */

/** The memo after `points` go into the row `bit`, but for its bonus, and what that corrects in the total.
 * @param {{difference: Difference, joker: Joker}} rules
 * @param {number} open @param {number} memo @param {number} bit @param {number} points */
export function noted({ difference, joker }, open, memo, bit, points) {
  if (bit === joker.yam && points && joker.extra) memo |= YAM_SCORED;
  if (!(bit & difference.rows)) return { memo, gain: 0 };
  const { plus, minus, times, floor } = difference;
  const factor = bit === times ? points : factorOf(memo);
  const unraised = gapOf(memo) + (bit === plus ? points : bit === minus ? -points : 0);
  const gap = (open & (plus | minus)) === bit ? Math.max(unraised, floor) : unraised;
  const multiplied = times && (open & difference.rows) === bit ? (factor - 1) * gap : 0;
  memo = (memo & ~(FACTOR | GAP)) | (factor << FACTOR_AT) | ((gap << GAP_AT) & GAP);
  return { memo, gain: gap - unraised + multiplied };
}

/** `noted` for an outcome, with the joker and the extra Yam.
 * @param {{difference: Difference, joker: Joker}} rules
 * @param {number} open @param {number} memo @param {number} bit @param {Outcome} outcome */
export function tiedWrite(rules, open, memo, bit, { points, asJoker, own }) {
  const { joker } = rules;
  const further = own !== NOT_FIVE_ALIKE && !(open & joker.yam);
  const first = open & own || open & joker.lower || open;
  const written = further && joker.wild && !(open & own) ? asJoker : points;
  const next = noted(rules, open, memo, bit, written);
  return {
    legal: !(further && joker.forced) || Boolean(first & bit),
    memo: next.memo,
    gain: next.gain + written - points + (further && memo & YAM_SCORED ? joker.extra : 0),
  };
}
