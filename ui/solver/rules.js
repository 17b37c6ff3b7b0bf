/** A layout as the solver sees it, and what the future of a sheet depends on. */

import { FACES } from "../engine/rules/dice.js";
import { Refused } from "../engine/rules/errors.js";
import { RuleSet } from "../engine/rules/ruleset.js";
import { Sheet as CheckedSheet } from "../engine/rules/sheet.js";
import { Solitaire } from "../engine/rules/solitaire.js";
import { BonusRule, MISSING, NOT_FIVE_ALIKE, noted, tiedWrite } from "./memo.js";
import { DICE, throwIndex } from "./multisets.js";

/** @import { Outcome } from "./memo.js" */
/** @import { Layout, Position, Sheet } from "./types.js" */

/**
 * @typedef {object} State one number for each column
 * @property {number[]} open bit r is set while row r is open
 * @property {number[]} memo all else that its future depends on: see `memo.js`
 *
 * @typedef {object} Write a box that the columns' order allows
 * @property {number} box
 * @property {number[]} after `[outcome]`: the points to come after it, with its gain but not its own points
 */

/** The worth of what is not legal: far below any total, yet small enough for `larger` to round well. */
export const FORBIDDEN = -1e6;
const NO_FLOOR = -1000;

/** @param {number} bits */
export function countBits(bits) {
  let count = 0;
  for (; bits; bits &= bits - 1) count++;
  return count;
}

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {State} state */
export const turnsLeft = (state) => sum(state.open.map(countBits));

/** @param {Write[]} writes @param {number} points @returns {Write[]} */
export const shifted = (writes, points) =>
  writes.map(({ box, after }) => ({ box, after: after.map((worth) => worth + points) }));

/** The throws of one outcome lead to the same state. In a row that is `ranked`, each score is one; another
 * has one for a zero and one for a score. With a joker or extra Yams, each five alike comes after those.
 * @param {Layout["rows"][number]} row @param {boolean} ranked @param {number[]} fiveAlike their faces' bits */
function rowOf({ face, difference, yam, points, scores, joker }, ranked, fiveAlike) {
  /** @param {number} points @returns {Outcome} */
  const outcomeOf = (points) => ({ upper: face ? points : 0, points, asJoker: points, own: NOT_FIVE_ALIKE });
  const writes = (ranked ? points : [points[0], points[0]]).map(outcomeOf);
  const outcomes = Uint16Array.from(scores, (score) => (ranked ? points.indexOf(score) : Math.sign(score)));
  fiveAlike.forEach((own, at) => {
    const thrown = throwIndex(Array(DICE).fill(FACES[at]));
    outcomes[thrown] = writes.length;
    writes.push({ ...outcomeOf(scores[thrown]), asJoker: joker?.[at] ?? scores[thrown], own });
  });
  const sign = difference === "minus" ? -1 : 1;
  return { face: face ?? 0, yam, sign, possible: points, scores, ranked, writes, outcomes };
}

export class Rules {
  #judge;

  /** @param {Layout} layout */
  constructor(layout) {
    /** @param {(row: Layout["rows"][number]) => unknown} test */
    const bitsOf = (test) => sum(layout.rows.map((row, at) => (test(row) ? 1 << at : 0)));
    const { times, floor } = layout.difference;
    const remembers = times !== null || floor !== null;
    this.layout = layout;
    this.fingerprint = layout.fingerprint;
    this.allFive = layout.sec === "all_five";
    this.bonus = new BonusRule(layout.bonus);
    this.faceRows = bitsOf((row) => row.face);
    this.difference = {
      plus: bitsOf((row) => remembers && row.difference === "plus"),
      minus: bitsOf((row) => remembers && row.difference === "minus"),
      times: bitsOf((row) => row.name === times),
      rows: bitsOf((row) => remembers && (row.difference || row.name === times)),
      floor: floor ?? NO_FLOOR,
    };
    this.joker = {
      yam: bitsOf((row) => row.yam && (layout.joker || layout.extra_yam)),
      lower: bitsOf((row) => !row.face),
      wild: Boolean(layout.joker),
      forced: layout.joker === "forced",
      extra: layout.extra_yam,
    };
    /** Whether a write's gain may depend on more than the bonus. */
    this.tied = Boolean(remembers || this.joker.yam);
    const fiveAlike = this.joker.yam ? FACES.map((face) => bitsOf((row) => row.face === face)) : [];
    const ranked = this.faceRows | this.difference.rows;
    this.rows = layout.rows.map((row, at) => rowOf(row, Boolean((ranked >> at) & 1), fiveAlike));
    this.boxes = layout.boxes.map((box, index) => {
      const { weight, announce } = layout.columns[box.column];
      const { scores, sign, outcomes } = this.rows[box.row];
      /** `[throw]`: what the write adds to the total. */
      const adds = Float64Array.from(scores, (score) => weight * sign * score);
      return { ...box, index, bit: 1 << box.row, weight, announce, adds, outcomes };
    });
    this.columns = layout.columns.map(({ starts, weight, announce }, column) => ({
      /** A bit for each row at which it may begin, or 0 if it has no order. */
      starts: sum(starts.map((box) => this.boxes[box].bit)),
      boxes: this.boxes.filter((box) => box.column === column),
      weight,
      announce,
    }));
    this.#judge = new RuleSet({ layout });
  }

  /** @param {string} name */
  box(name) {
    return this.boxes[this.#judge.box(name).index];
  }

  /** The open boxes of a column that its order allows.
   * @param {number} column @param {number} open */
  allowed(column, open) {
    const { starts, boxes } = this.columns[column];
    const written = ((1 << this.rows.length) - 1) & ~open;
    const next = !starts ? open : open & (written ? (written << 1) | (written >> 1) : starts);
    return boxes.filter((box) => next & box.bit);
  }

  /** @param {State} state */
  nextBoxes(state) {
    return state.open.flatMap((open, column) => this.allowed(column, open));
  }

  /** The most that the open rows can still bring towards the bonus.
   * @param {number} open */
  reach(open) {
    let reach = 0;
    for (let row = 0; open >> row; row++) if ((open >> row) & 1) reach += DICE * this.rows[row].face;
    return reach;
  }

  /** `[outcome]`: the memo that a write leaves in its column, the `bonus` that it wins, and its whole `gain`
   * beyond its own points, which is FORBIDDEN if the joker goes elsewhere.
   * @param {number} box @param {number} open @param {number} memo */
  step(box, open, memo) {
    const { row, bit, weight } = this.boxes[box];
    const [reach, missing] = [this.reach(open ^ bit), memo & MISSING];
    return this.rows[row].writes.map((outcome) => {
      const tied = tiedWrite(this, open, memo, bit, outcome);
      const bonus = weight * this.bonus.won(missing, outcome.upper);
      return {
        memo: (tied.memo & ~MISSING) | this.bonus.missingAfter(missing, outcome.upper, reach),
        bonus,
        gain: tied.legal ? bonus + weight * tied.gain : FORBIDDEN,
      };
    });
  }

  /** `step` from a sheet's state. @param {State} state @param {number} box */
  follow({ open, memo }, box) {
    const { column } = this.boxes[box];
    return this.step(box, open[column], memo[column]);
  }

  /** A legal sheet's state, and its points so far, counting Plus or Moins without the other.
   * @param {Sheet} sheet @returns {State & {banked: number}} */
  stateOf(sheet) {
    let banked = this.columns[0].weight * this.joker.extra * (sheet.extra_yams ?? 0);
    const states = this.columns.map(({ boxes, weight }) => {
      let [open, memo, upper] = [(1 << this.rows.length) - 1, 0, 0];
      for (const { name, row, bit } of boxes.filter(({ name }) => name in sheet)) {
        const next = noted(this, open, memo, bit, sheet[name]);
        [open, memo] = [open ^ bit, next.memo];
        banked += weight * (this.rows[row].sign * sheet[name] + next.gain);
        if (this.rows[row].face) upper += sheet[name];
      }
      banked += weight * this.bonus.earned(upper);
      return { open, memo: memo | this.bonus.missing(upper, this.reach(open)) };
    });
    return { open: states.map(({ open }) => open), memo: states.map(({ memo }) => memo), banked };
  }

  /** @param {Position} position */
  isSec({ throws, sec }) {
    return throws === 1 || (this.allFive && Boolean(sec));
  }

  /** Refuses a sheet that cannot happen. @param {Sheet} sheet */
  checked(sheet) {
    return CheckedSheet.of(this.#judge, sheet);
  }

  /** A position as the engine sees it, which says what is legal there, or refuses one that cannot happen.
   * @param {Position} position */
  judged({ sheet, dice, throws, sec, announced = null }) {
    const checked = this.checked(sheet);
    if (throws === 0) throw new Refused(checked.finished ? "sheet_full" : "throw_first");
    return Solitaire.at(checked, /** @type {number[]} */ (dice), throws, Boolean(sec), announced);
  }

  /** The state of a position that can happen.
   * @param {Position} position */
  check(position) {
    this.judged(position);
    return this.stateOf(position.sheet);
  }
}
