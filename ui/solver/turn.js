/** One turn, played exactly against what its writes are worth. Tables, advice and bots all use it. */

import { THROWS_PER_TURN } from "../engine/rules/dice.js";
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
import { FORBIDDEN } from "./rules.js";

/** @import { Rules, Write } from "./rules.js" */
/** @import { Option, Position } from "./types.js" */

/** @typedef {Write | {box: number, worth: Float64Array}} AnyWrite `worth[throw]` may be any worth at all */

/** Options are rounded to this, so that the noise of sums breaks no tie. */
const GRAIN = 2 ** -20;

const newWorth = () => new Float64Array(KEEPS.length);

/** The passes of a turn with no announcement, or with one. */
class Rethrows {
  /** `[keep]`: the best write of each throw in a box that needs a sec one. */
  secWrites = newWorth();
  /** `[throws made - 1][keep]`: the worth of a throw that is not sec, and of each keep that leads to it. */
  levels = Array.from({ length: THROWS_PER_TURN }, newWorth);
  written = this.levels[THROWS_PER_TURN - 1];

  clear() {
    this.written.fill(FORBIDDEN);
    this.secWrites.fill(FORBIDDEN);
    return this;
  }

  /** Work backwards from the last throw. @param {boolean} mayHold @param {boolean} allFive */
  run(mayHold, allFive) {
    const { levels, written } = this;
    for (let level = THROWS_PER_TURN - 1; level > 0; level--) {
      const keeps = levels[level];
      const earlier = levels[level - 1];
      if (mayHold) average(keeps);
      else keeps.fill(FORBIDDEN, 0, FIRST_THROW);
      if (allFive) keeps[0] = secMean(keeps, this.secWrites);
      // A throw is worth the best of its write and of the keeps within it.
      if (mayHold) {
        earlier.set(written);
        for (let keep = 0; keep < FIRST_THROW; keep++) earlier[keep] = keeps[keep];
        spreadBest(earlier);
      } else earlier.fill(keeps[0]);
    }
  }
}

export class Turn {
  /** @type {AnyWrite[]} */
  writes = [];
  banked = 0;
  /** The expected final total before the first throw. */
  expected = 0;
  #free = new Rethrows();
  /** @type {Rethrows[]} `[box]` */
  #announced = [];

  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
  }

  /** Work the turn out. A table does it for each state, in the same arrays.
   * @param {AnyWrite[]} writes @param {number} banked */
  plan(writes, banked) {
    const { boxes, allFive } = this.rules;
    const free = this.#free.clear();
    let mayHold = false;
    for (const write of writes) {
      const box = boxes[write.box];
      if (box.announce) continue;
      raise(box.needs_sec ? free.secWrites : free.written, box, write);
      mayHold ||= !box.needs_sec;
    }
    free.run(mayHold, allFive);
    const first = free.levels[0];
    for (const write of writes) {
      if (!boxes[write.box].announce) continue;
      const aimed = (this.#announced[write.box] ??= new Rethrows()).clear();
      raise(aimed.written, boxes[write.box], write);
      aimed.run(true, false);
      const worth = aimed.levels[0];
      for (let at = FIRST_THROW; at < first.length; at++) first[at] = larger(first[at], worth[at]);
    }
    this.writes = writes;
    this.banked = banked;
    this.expected = banked + secMean(first, free.secWrites);
    return this;
  }

  /** Every legal option, best first. Among equals, a write comes first and an announcement last.
   * @param {Position} position @returns {Option[]} */
  options(position) {
    const { legal, canThrow, canHold, announceable } = this.rules.judged(position);
    const thrown = throwIndex(position.dice);
    /** @param {number} toCome */
    const total = (toCome) => this.banked + Math.round(toCome / GRAIN) * GRAIN;
    /** @type {Option[]} */
    const options = [];
    for (const write of this.writes) {
      const box = this.rules.boxes[write.box];
      if (box.name in legal)
        options.push({
          write: box.name,
          points: legal[box.name],
          expected: total(worthOf(box, write, thrown)),
        });
    }
    const worth = this.#rethrows(position.announced).levels[position.throws];
    for (const keep of canHold ? keepsOf(position.dice) : canThrow ? [0] : [])
      options.push({ keep: [...KEEPS[keep]], expected: total(worth[keep]) });
    for (const announce of announceable) {
      const { levels } = this.#rethrows(announce);
      // Not `levels[0]`, whose rounding could put an announcement before the same write with none.
      const best = Math.max(...keepsOf(position.dice).map((keep) => total(levels[1][keep])));
      const atOnce = options.filter((option) => "write" in option && option.write === announce)[0].expected;
      options.push({ announce, expected: Math.max(best, atOnce) });
    }
    return options.sort((a, b) => b.expected - a.expected);
  }

  /** `[keep]`, for the throws only: the expected total after the turn's throw number `throws`.
   * @param {number} throws @param {boolean} sec @param {string | null} [announced] */
  outcomes(throws, sec, announced) {
    const { levels, secWrites } = this.#rethrows(announced);
    return levels[throws - 1].map(
      (worth, at) => this.banked + (sec ? Math.max(worth, secWrites[at]) : worth),
    );
  }

  /** For each box that may be written, `[throw]`: the worth of writing it. */
  writeWorths() {
    const worths = this.writes.map((write) => {
      const box = this.rules.boxes[write.box];
      return /** @type {const} */ ([write.box, box.adds.map((_, thrown) => worthOf(box, write, thrown))]);
    });
    return new Map(worths);
  }

  /** The expected total after a box is struck.
   * @param {string} name @param {number} points */
  struck(name, points) {
    const { index, row, weight } = this.rules.box(name);
    const { sign, ranked, possible } = this.rules.rows[row];
    const { after } = /** @type {Write} */ (this.writes.find(({ box }) => box === index));
    return this.banked + weight * sign * points + after[ranked ? possible.indexOf(points) : 0];
  }

  /** @param {string | null} [announced] */
  #rethrows(announced) {
    return announced ? this.#announced[this.rules.box(announced).index] : this.#free;
  }
}

/** @param {Rules["boxes"][number]} box @param {AnyWrite} write @param {number} thrown */
const worthOf = ({ adds, outcomes }, write, thrown) =>
  "worth" in write ? write.worth[thrown] : adds[thrown] + write.after[outcomes[thrown]];

/** @param {Float64Array} best @param {Rules["boxes"][number]} box @param {AnyWrite} write */
function raise(best, { adds, outcomes }, write) {
  if ("worth" in write) {
    for (let thrown = 0, at = FIRST_THROW; thrown < adds.length; thrown++, at++)
      best[at] = larger(best[at], write.worth[thrown]);
    return;
  }
  const { after } = write;
  for (let thrown = 0, at = FIRST_THROW; thrown < adds.length; thrown++, at++)
    best[at] = larger(best[at], adds[thrown] + after[outcomes[thrown]]);
}

/** The mean over a sec throw of all five dice.
 * @param {Float64Array} worth @param {Float64Array} secWrites */
function secMean(worth, secWrites) {
  const chances = CHANCES;
  let mean = 0;
  for (let at = FIRST_THROW; at < worth.length; at++) mean += chances[at] * larger(worth[at], secWrites[at]);
  return mean;
}
