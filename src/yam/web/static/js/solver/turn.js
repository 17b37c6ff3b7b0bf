/** One turn, played exactly against what its writes are worth. Tables, advice and bots all use it. */

import {
  average,
  CHANCES,
  FIRST_THROW,
  KEEPS,
  keepsOf,
  larger,
  spreadBest,
  throwIndex,
} from "./multisets.js";
import { THROWS_PER_TURN } from "./rules.js";

/** @import { Rules, Write } from "./rules.js" */
/** @import { Option, Position } from "./types.js" */

/** Far below any total, yet small enough for `larger` to round well. */
const FORBIDDEN = -1e6;
/** Options are rounded to this, so that the noise of sums breaks no tie. */
const GRAIN = 2 ** -20;

const newWorth = () => new Float64Array(KEEPS.length);

export class Turn {
  /** @type {Write[]} */
  writes = [];
  banked = 0;
  /** The expected final total before the first throw. */
  expected = 0;
  /** `[keep]`: the best write of each throw in a box that needs a sec one. */
  #secWrites = newWorth();
  /** `[throws made - 1][keep]`: the worth of a throw that is not sec, and of each keep that leads to it. */
  #levels = Array.from({ length: THROWS_PER_TURN }, newWorth);

  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
  }

  /** Work the turn out backwards from its last throw. A table does it for each state, in the same arrays.
   * @param {Write[]} writes @param {number} banked */
  plan(writes, banked) {
    const { boxes, rows, allFive } = this.rules;
    const levels = this.#levels;
    const written = levels[THROWS_PER_TURN - 1].fill(FORBIDDEN);
    const secWrites = this.#secWrites.fill(FORBIDDEN);
    let mayHold = false;
    for (const { box, after } of writes) {
      const { adds, counts } = rows[boxes[box].row];
      raise(boxes[box].needs_sec ? secWrites : written, adds, counts, after);
      mayHold ||= !boxes[box].needs_sec;
    }
    for (let level = THROWS_PER_TURN - 1; level > 0; level--) {
      const keeps = levels[level];
      const earlier = levels[level - 1];
      if (mayHold) average(keeps);
      else keeps.fill(FORBIDDEN, 0, FIRST_THROW);
      if (allFive) keeps[0] = secMean(keeps, secWrites);
      // A throw is worth the best of its write and of the keeps within it.
      if (mayHold) {
        earlier.set(written);
        for (let keep = 0; keep < FIRST_THROW; keep++) earlier[keep] = keeps[keep];
        spreadBest(earlier);
      } else earlier.fill(keeps[0]);
    }
    this.writes = writes;
    this.banked = banked;
    this.expected = banked + secMean(levels[0], secWrites);
    return this;
  }

  /** Every legal option, best first. A write comes before a keep that is worth the same.
   * @param {Position} position @returns {Option[]} */
  options(position) {
    const { boxes, rows } = this.rules;
    const thrown = throwIndex(position.dice);
    /** @param {number} toCome */
    const total = (toCome) => this.banked + Math.round(toCome / GRAIN) * GRAIN;
    /** @type {Option[]} */
    const options = [];
    for (const { box, after } of this.writes) {
      const { adds, counts } = rows[boxes[box].row];
      const expected = total(adds[thrown] + after[counts[thrown]]);
      if (this.rules.isSec(position) || !boxes[box].needs_sec)
        options.push({ write: boxes[box].name, points: Math.abs(adds[thrown]), expected });
    }
    if (position.throws < THROWS_PER_TURN) {
      const worth = this.#levels[position.throws];
      // A throw after which no box could be written is not legal.
      for (const keep of keepsOf(position.dice))
        if (worth[keep] > FORBIDDEN / 2)
          options.push({ keep: [...KEEPS[keep]], expected: total(worth[keep]) });
    }
    return options.sort((a, b) => b.expected - a.expected);
  }

  /** `[keep]`, for the throws only: the expected total after the turn's throw number `throws`.
   * @param {number} throws @param {boolean} sec */
  outcomes(throws, sec) {
    return this.#levels[throws - 1].map(
      (worth, at) => this.banked + (sec ? Math.max(worth, this.#secWrites[at]) : worth),
    );
  }

  /** For each box that may be written, `[throw]`: the worth of writing it. */
  writeWorths() {
    const worths = this.writes.map(({ box, after }) => {
      const { adds, counts } = this.rules.rows[this.rules.boxes[box].row];
      return /** @type {const} */ ([box, adds.map((points, thrown) => points + after[counts[thrown]])]);
    });
    return new Map(worths);
  }

  /** The expected total after a box is struck.
   * @param {string} name @param {number} points */
  struck(name, points) {
    const { index, row } = this.rules.box(name);
    const { after } = /** @type {Write} */ (this.writes.find(({ box }) => box === index));
    return this.banked + this.rules.rows[row].sign * points + after[0];
  }
}

/** @param {Float64Array} best @param {Float64Array} adds @param {Uint8Array} counts @param {number[]} after */
function raise(best, adds, counts, after) {
  for (let thrown = 0, at = FIRST_THROW; thrown < adds.length; thrown++, at++)
    best[at] = larger(best[at], adds[thrown] + after[counts[thrown]]);
}

/** The mean over a sec throw of all five dice.
 * @param {Float64Array} worth @param {Float64Array} secWrites */
function secMean(worth, secWrites) {
  const chances = CHANCES;
  let mean = 0;
  for (let at = FIRST_THROW; at < worth.length; at++) mean += chances[at] * larger(worth[at], secWrites[at]);
  return mean;
}
