/** A layout as the solver sees it, and what the future of a sheet depends on. */

import { DICE, FACES } from "./multisets.js";

/** @import { Layout, Position, Sheet } from "./types.js" */

/**
 * @typedef {object} State one number for each column
 * @property {number[]} open bit r is set while row r is open
 * @property {number[]} missing the points still needed for the bonus: 0 once won or out of reach
 *
 * @typedef {object} Write a box that the columns' order allows
 * @property {number} box
 * @property {number[]} after `[count]`: the points to come after it, with a bonus won but not its own points
 */

export const THROWS_PER_TURN = 3;
/** How many dice may show a row's face. For another row, 1 stands for a throw that scores. */
export const COUNTS = [0, 1, 2, 3, 4, 5];

/** The twin of a `YamError`. */
export class Refusal extends Error {
  /** @param {string} code @param {object} [details] */
  constructor(code, details = {}) {
    super(code);
    this.code = code;
    this.details = details;
  }
}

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

export class Rules {
  /** @param {Layout} layout */
  constructor(layout) {
    this.layout = layout;
    this.fingerprint = layout.fingerprint;
    this.allFive = layout.sec === "all_five";
    this.bonus = layout.bonus ?? { points: 0, threshold: 0 };
    this.rows = layout.rows.map(({ face, difference, yam, points, scores }) => {
      const sign = difference === "minus" ? -1 : 1;
      return {
        face: face ?? 0,
        yam,
        sign,
        possible: points,
        /** `[throw]`: what the write adds to the total. */
        adds: Float64Array.from(scores, (score) => sign * score),
        counts: Uint8Array.from(scores, (score) => (face ? score / face : Math.sign(score))),
      };
    });
    this.boxes = layout.boxes.map((box, index) => ({ ...box, index, bit: 1 << box.row }));
    this.columns = layout.columns.map(({ mark }, column) => ({
      order: mark === "up" || mark === "down" ? mark : "any",
      boxes: this.boxes.filter((box) => box.column === column),
    }));
    this.faceRows = sum(this.rows.map((row, at) => (row.face ? 1 << at : 0)));
    this.named = new Map(this.boxes.map((box) => [box.name, box]));
  }

  /** @param {string} name */
  box(name) {
    const box = this.named.get(name);
    if (!box) throw new Refusal("unknown_box", { box: name });
    return box;
  }

  /** The open boxes of a column that its order allows.
   * @param {number} column @param {number} open */
  allowed(column, open) {
    return this.columns[column].boxes.filter(
      (box) => open & box.bit && (box.after === null || !(open & this.boxes[box.after].bit)),
    );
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

  /** For each count, what a write leaves missing and the bonus that it wins.
   * @param {number} row @param {number} open @param {number} missing */
  outcomes(row, open, missing) {
    const reach = this.reach(open ^ (1 << row));
    return COUNTS.map((count) => {
      const needed = missing - count * this.rows[row].face;
      return {
        left: needed > 0 && needed <= reach ? needed : 0,
        gain: missing && needed <= 0 ? this.bonus.points : 0,
      };
    });
  }

  /** A sheet's state, and its points so far, counting Plus or Moins without the other.
   * @param {Sheet} sheet @returns {State & {banked: number}} */
  stateOf(sheet) {
    const open = this.columns.map(() => (1 << this.rows.length) - 1);
    const needed = this.columns.map(() => this.bonus.threshold);
    let banked = 0;
    for (const [name, points] of Object.entries(sheet)) {
      const box = this.box(name);
      const row = this.rows[box.row];
      if (!row.possible.includes(points)) throw new Refusal("impossible_points", { box: name, points });
      open[box.column] ^= box.bit;
      if (row.face) needed[box.column] -= points;
      banked += row.sign * points;
    }
    for (const name of Object.keys(sheet)) {
      let first = this.box(name);
      while (first.after !== null && !(this.boxes[first.after].name in sheet))
        first = this.boxes[first.after];
      if (first.name !== name) throw new Refusal("out_of_order", { box: name, first: first.name });
    }
    banked += this.bonus.points * needed.filter((points) => points <= 0).length;
    const missing = needed.map((points, column) =>
      points > 0 && points <= this.reach(open[column]) ? points : 0,
    );
    return { open, missing, banked };
  }

  /** @param {Position} position */
  isSec({ throws, sec }) {
    return throws === 1 || (this.allFive && Boolean(sec));
  }

  /** The state of a position that can happen.
   * @param {Position} position */
  check(position) {
    const { sheet, dice, throws } = position;
    const state = this.stateOf(sheet);
    if (!turnsLeft(state)) throw new Refusal("sheet_full");
    if (throws === 0) throw new Refusal("throw_first");
    if (!Number.isInteger(throws) || throws < 1 || throws > THROWS_PER_TURN)
      throw new Refusal("bad_throw_count", { throws });
    if (!Array.isArray(dice) || dice.length !== DICE || !dice.every((face) => FACES.includes(face)))
      throw new Refusal("bad_dice", { dice });
    if (!this.isSec(position) && this.nextBoxes(state).every((box) => box.needs_sec))
      throw new Refusal("unreachable_throw", { throws });
    return state;
  }
}
