/** One player's game: a sheet and the turn in progress. */

import { POSITIONS, THROWS_PER_TURN, asDice, asHold, placeOf } from "./dice.js";
import { Refused } from "./errors.js";
import { mostPoints, worstPoints } from "./ruleset.js";

/** @import { Box } from "./ruleset.js" */
/** @import { Sheet } from "./sheet.js" */

/** A position. Each move checks that it is legal and returns the next one. The caller brings the dice. */
export class Solitaire {
  /** @param {Sheet} sheet @param {number[]} dice */
  constructor(sheet, dice = [], throws = 0, sec = false) {
    this.sheet = sheet;
    this.dice = dice;
    this.throws = throws;
    /** Whether the dice on the table may go into a Sec box. */
    this.sec = sec;
  }

  /**
   * The position after `throws` throws, the last of which moved all five dice or not.
   * @param {Sheet} sheet @param {number[]} dice @param {number} throws
   */
  static at(sheet, dice, throws, allFive = false) {
    if (!Number.isInteger(throws) || throws < 1 || throws > THROWS_PER_TURN)
      throw new Refused("bad_throw_count", { throws });
    if (sheet.finished) throw new Refused("sheet_full");
    const sec = throws === 1 || (allFive && sheet.rules.sec === "all_five");
    const position = new Solitaire(sheet, asDice(dice), throws, sec);
    if (!position.#boxes(sec).length) throw new Refused("unreachable_throw", { throws });
    return position;
  }

  /**
   * The boxes that may be written now, with the points that each would get.
   * @returns {Record<string, number>}
   */
  get legal() {
    if (!this.throws) return {};
    const place = placeOf(this.dice);
    return Object.fromEntries(this.#boxes(this.sec).map((box) => [box.name, box.row.scores[place]]));
  }

  /** Whether a throw of all five dice is legal. */
  get canThrow() {
    return this.throws < THROWS_PER_TURN && this.#boxes(this.#secAfter(false)).length > 0;
  }

  /** Whether a throw that leaves some dice alone is legal. */
  get canHold() {
    return this.throws > 0 && this.throws < THROWS_PER_TURN && this.#boxes(false).length > 0;
  }

  /** The indexes of the next boxes that the dice on the table may not go into. */
  get closedToDice() {
    return this.throws ? this.#closed(this.sec) : [];
  }

  /**
   * The indexes of the boxes that are legal now, and no longer after such a throw.
   * @param {boolean} holding
   */
  closedByThrow(holding) {
    return this.sec && (holding ? this.canHold : this.canThrow) ? this.#closed(this.#secAfter(holding)) : [];
  }

  /**
   * Throw the dice that are not held: each takes its face from `faces`.
   * @param {number[]} faces @param {number[]} hold
   */
  throw(faces, hold) {
    const [fresh, held] = [asDice(faces), asHold(hold)];
    const holding = held.length > 0;
    if (this.sheet.finished) throw new Refused("sheet_full");
    if (this.throws === THROWS_PER_TURN) throw new Refused("no_throws_left");
    if (holding && !this.throws) throw new Refused("nothing_to_hold");
    if (held.length === POSITIONS.length) throw new Refused("all_held");
    if (!(holding ? this.canHold : this.canThrow))
      throw new Refused(this.canThrow ? "only_sec_no_hold" : "only_sec_left");
    const dice = POSITIONS.map((at) => (held.includes(at) ? this.dice[at] : fresh[at]));
    return new Solitaire(this.sheet, dice, this.throws + 1, this.#secAfter(holding));
  }

  /** End the turn by scoring the dice in a box. @param {string} box */
  write(box) {
    const target = this.sheet.rules.box(box);
    if (!this.throws) throw new Refused("throw_first");
    this.sheet.checkOpen(target);
    if (target.needsSec && !this.sec) throw new Refused("not_sec", { box });
    return new Solitaire(this.sheet.write(box, target.row.scores[placeOf(this.dice)]));
  }

  /** The box that a lost turn strikes, and its points: never better than a legal move. */
  forfeit() {
    const stake = (/** @type {Box} */ { row }) => mostPoints(row) - row.points[0];
    const boxes = this.#boxes(this.sec || !this.throws);
    const box = boxes.reduce((least, other) => (stake(other) < stake(least) ? other : least));
    return { box: box.name, points: worstPoints(box.row) };
  }

  /** @param {boolean} holding */
  #secAfter(holding) {
    return !this.throws || (this.sheet.rules.sec === "all_five" && !holding);
  }

  /** @param {boolean} sec */
  #closed(sec) {
    return sec ? [] : this.sheet.nextBoxes.filter((box) => box.needsSec).map((box) => box.index);
  }

  /** @param {boolean} sec */
  #boxes(sec) {
    return sec ? this.sheet.nextBoxes : this.sheet.nextBoxes.filter((box) => !box.needsSec);
  }
}
