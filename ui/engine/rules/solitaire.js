/** One player's game: a sheet and the turn in progress. */

import { POSITIONS, THROWS_PER_TURN, asDice, asHold, placeOf } from "./dice.js";
import { Refused } from "./errors.js";
import { earnsExtra, jokerPoints } from "./joker.js";
import { mostPoints, worstPoints } from "./ruleset.js";

/** @import { Box } from "./ruleset.js" */
/** @import { Sheet } from "./sheet.js" */

/** A position. Each move checks that it is legal and returns the next one. The caller brings the dice. */
export class Solitaire {
  /** @param {Sheet} sheet @param {number[]} dice @param {string | null} announced */
  constructor(sheet, dice = [], throws = 0, sec = false, announced = null) {
    this.sheet = sheet;
    this.dice = dice;
    this.throws = throws;
    /** Whether the dice on the table may go into a Sec box. */
    this.sec = sec;
    /** The box in which this turn must end. */
    this.announced = announced;
  }

  /**
   * The position after `throws` throws, the last of which moved all five dice or not.
   * @param {Sheet} sheet @param {number[]} dice @param {number} throws @param {string | null} announced
   */
  static at(sheet, dice, throws, allFive = false, announced = null) {
    if (!Number.isInteger(throws) || throws < 1 || throws > THROWS_PER_TURN)
      throw new Refused("bad_throw_count", { throws });
    if (sheet.finished) throw new Refused("sheet_full");
    const sec = throws === 1 || (allFive && sheet.rules.sec === "all_five");
    const first = new Solitaire(sheet, asDice(dice), 1, true);
    if (announced !== null) first.announce(announced);
    const position = new Solitaire(sheet, dice, throws, sec, announced);
    if (position.#boxes(throws, sec).length) return position;
    throw new Refused(first.announceable.length ? "unannounced_throw" : "unreachable_throw", { throws });
  }

  /**
   * The boxes that may be written now, with the points that each would get.
   * @returns {Record<string, number>}
   */
  get legal() {
    if (!this.throws) return {};
    const place = placeOf(this.dice);
    return (
      jokerPoints(this.sheet, this.dice) ??
      Object.fromEntries(this.#boxes(this.throws, this.sec).map((box) => [box.name, box.row.scores[place]]))
    );
  }

  /** The boxes that may be announced now. */
  get announceable() {
    if (this.throws !== 1 || this.announced) return [];
    return this.sheet.nextBoxes.filter((box) => box.announce).map((box) => box.name);
  }

  /** Whether writing the dice on the table adds an extra Yam. */
  get extraYam() {
    return earnsExtra(this.sheet, this.dice);
  }

  /** Whether a throw of all five dice is legal. */
  get canThrow() {
    return this.throws < THROWS_PER_TURN && this.#boxesAfter(false).length > 0;
  }

  /** Whether a throw that leaves some dice alone is legal. */
  get canHold() {
    return this.throws > 0 && this.throws < THROWS_PER_TURN && this.#boxesAfter(true).length > 0;
  }

  /** The indexes of the next boxes that the dice on the table may not go into, by the refusal's code. */
  get closedByReason() {
    /** @type {Map<string, number[]>} */
    const groups = new Map();
    const { legal } = this;
    for (const box of this.throws ? this.sheet.nextBoxes : []) {
      const code = this.#whyClosed(box);
      if (!(box.name in legal)) groups.set(code, [...(groups.get(code) ?? []), box.index]);
    }
    return groups;
  }

  /**
   * The indexes of the boxes that are legal now, and no longer after such a throw.
   * @param {boolean} holding
   */
  closedByThrow(holding) {
    if (!this.throws || !(holding ? this.canHold : this.canThrow)) return [];
    const left = this.#boxesAfter(holding);
    return this.#boxes(this.throws, this.sec).flatMap((box) => (left.includes(box) ? [] : box.index));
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
    if (!(holding ? this.canHold : this.canThrow)) {
      if (this.announceable.length) throw new Refused("announce_first");
      throw new Refused(this.canThrow ? "only_sec_no_hold" : "only_sec_left");
    }
    const dice = POSITIONS.map((at) => (held.includes(at) ? this.dice[at] : fresh[at]));
    return new Solitaire(this.sheet, dice, this.throws + 1, this.#secAfter(holding), this.announced);
  }

  /** Promise, straight after the first throw, to end the turn in this box. @param {string} box */
  announce(box) {
    const target = this.sheet.rules.box(box);
    if (!target.announce) throw new Refused("not_announceable", { box });
    if (!this.throws) throw new Refused("throw_first");
    if (this.announced) throw new Refused("other_announced", { first: this.announced });
    if (this.throws > 1) throw new Refused("announce_too_late");
    this.sheet.checkOpen(target);
    return new Solitaire(this.sheet, this.dice, this.throws, this.sec, box);
  }

  /** End the turn by scoring the dice in a box. @param {string} box */
  write(box) {
    const target = this.sheet.rules.box(box);
    if (!this.throws) throw new Refused("throw_first");
    this.sheet.checkOpen(target);
    const points = this.legal[box];
    if (points === undefined)
      throw new Refused(this.#whyClosed(target), { box, ...(this.announced && { first: this.announced }) });
    const sheet = this.sheet.write(box, points);
    return new Solitaire(this.extraYam ? sheet.withExtraYams(sheet.extraYams + 1) : sheet);
  }

  /** The box that a lost turn strikes, and its points: never better than a legal move. */
  forfeit() {
    const stake = (/** @type {Box} */ { row }) => mostPoints(row) - row.points[0];
    const { legal } = this;
    const boxes = this.sheet.nextBoxes.filter(({ name }) => !this.throws || name in legal);
    const box = boxes.reduce((least, other) => (stake(other) < stake(least) ? other : least));
    if (box.row.name !== this.sheet.rules.difference.times)
      return { box: box.name, points: worstPoints(box.row) };
    // More points there may multiply a loss.
    const totals = box.row.points.map((points) => this.sheet.write(box.name, points).total);
    return { box: box.name, points: box.row.points[totals.indexOf(Math.min(...totals))] };
  }

  /** @param {boolean} holding */
  #secAfter(holding) {
    return !this.throws || (this.sheet.rules.sec === "all_five" && !holding);
  }

  /** @param {Box} box */
  #whyClosed(box) {
    if (this.announced) return "other_announced";
    return box.announce ? "not_announced" : box.needsSec ? "not_sec" : "joker_forced";
  }

  /** @param {boolean} holding */
  #boxesAfter(holding) {
    return this.#boxes(this.throws + 1, this.#secAfter(holding));
  }

  /** The boxes that take such a throw, whatever its faces. @param {number} throws @param {boolean} sec */
  #boxes(throws, sec) {
    if (this.announced) return [this.sheet.rules.box(this.announced)];
    return this.sheet.nextBoxes.filter((box) => (sec || !box.needsSec) && (throws === 1 || !box.announce));
  }
}
