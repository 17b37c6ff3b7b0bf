/** Exact tables. The states that a sheet can still reach are numbered as a product of independent parts. */

import { COUNTS } from "./rules.js";
import { Turn } from "./turn.js";

/** @import { Rules, State, Write } from "./rules.js" */

const MISSING_BITS = 7;
const ROWS_PER_PART = 6;
/** Some milliseconds of work. */
const STATES_PER_STEP = 400;

/** Some open rows of one column, and every state that they can reach: its nodes. */
export class Part {
  /**
   * @param {Rules} rules @param {number} column
   * @param {number} rows a bit for each
   * @param {number} missing
   * @param {number} most past so many nodes it stops, and is of no use
   */
  constructor(rules, column, rows, missing, most) {
    this.column = column;
    this.rows = rows;
    this.hasFaces = Boolean(rows & rules.faceRows);
    const keys = new Set([this.#key(rows, missing)]);
    /** @type {Map<number, {box: number, keys: number[], gains: number[]}[]>} */
    const moves = new Map();
    for (const key of keys) {
      if (keys.size > most) break;
      const open = key >> MISSING_BITS;
      const found = rules.allowed(column, open).map(({ index, row, bit }) => {
        const outcomes = rules.outcomes(row, open, key % (1 << MISSING_BITS));
        const following = outcomes.map(({ left }) => this.#key(open ^ bit, left));
        for (const next of following) keys.add(next);
        return { box: index, keys: following, gains: outcomes.map(({ gain }) => gain) };
      });
      moves.set(key, found);
    }
    this.size = keys.size;
    // A write lowers the key, so a node only leads to earlier ones.
    const sorted = [...moves].sort(([a], [b]) => a - b);
    this.nodes = new Map(sorted.map(([key], node) => [key, node]));
    /** `[node]`: for each write and count, what it adds to the node's number, and the bonus that it wins. */
    this.moves = sorted.map(([, found], node) =>
      found.map(({ box, keys, gains }) => ({
        box,
        gains,
        steps: keys.map((key) => (this.nodes.get(key) ?? 0) - node),
      })),
    );
  }

  /** @param {State} state */
  nodeOf({ open, missing }) {
    return this.nodes.get(this.#key(open[this.column] & this.rows, missing[this.column])) ?? -1;
  }

  /** @param {number} open @param {number} missing */
  #key(open, missing) {
    return (open << MISSING_BITS) | (this.hasFaces ? missing : 0);
  }
}

/** An ordered column is one part. A free one is its faces, tied together by the bonus, and its other rows.
 * @param {Rules} rules @param {number} column @param {number} open @returns {number[]} the rows of each part */
export function cutColumn(rules, column, open) {
  const { order, boxes } = rules.columns[column];
  const tied = order === "any" ? open & rules.faceRows : open;
  const others = boxes.filter(({ bit }) => bit & open & ~tied);
  const parts = [tied];
  while (others.length) parts.push(others.splice(0, ROWS_PER_PART).reduce((rows, { bit }) => rows | bit, 0));
  return parts.filter(Boolean);
}

/** The parts of a state's open boxes, or null if they make too many states.
 * @param {Rules} rules @param {State} state @param {number} most */
export function partsFrom(rules, { open, missing }, most) {
  const cuts = open.flatMap((rows, column) =>
    cutColumn(rules, column, rows).map((rows) => ({ column, rows })),
  );
  // Parts with faces are slow to list. They come last, when little room may be left for them.
  cuts.sort((a, b) => Math.sign(a.rows & rules.faceRows) - Math.sign(b.rows & rules.faceRows));
  const parts = [];
  let room = most;
  for (const { column, rows } of cuts) {
    const part = new Part(rules, column, rows, missing[column], room);
    if (part.size > room) return null;
    room = Math.floor(room / part.size);
    parts.push(part);
  }
  return parts;
}

/** The exact value of the game that consists of these parts alone, once it is solved. */
export class Table {
  /** State 0 is the full sheet, which is worth nothing more. */
  #solved = 1;

  /** @param {Rules} rules @param {Part[]} parts */
  constructor(rules, parts) {
    this.parts = parts;
    let states = 1;
    this.strides = parts.map((part) => (states *= part.size) / part.size);
    this.values = new Float32Array(states);
    this.turn = new Turn(rules);
  }

  /** Solve a few more states, and say whether all are solved. */
  step() {
    const end = Math.min(this.#solved + STATES_PER_STEP, this.values.length);
    for (let index = this.#solved; index < end; index++)
      this.values[index] = this.turn.plan(this.#writesAt(index), 0).expected;
    this.#solved = end;
    return end === this.values.length;
  }

  /** Whether the table holds all that is left of this game.
   * @param {State} state */
  covers(state) {
    const unknown = [...state.open];
    for (const { column, rows } of this.parts) unknown[column] &= ~rows;
    return !unknown.some(Boolean) && this.parts.every((part) => part.nodeOf(state) >= 0);
  }

  /** The points to come.
   * @param {State} state */
  future(state) {
    return this.values[this.#indexOf(state)];
  }

  /** @param {State} state */
  writes(state) {
    return this.#writesAt(this.#indexOf(state)).sort((a, b) => a.box - b.box);
  }

  /** @param {State} state */
  #indexOf(state) {
    return this.parts.reduce((index, part, at) => index + part.nodeOf(state) * this.strides[at], 0);
  }

  /** @param {number} index */
  #writesAt(index) {
    const { parts, strides, values } = this;
    /** @type {Write[]} */
    const writes = [];
    for (let at = 0; at < parts.length; at++) {
      for (const { box, steps, gains } of parts[at].moves[Math.floor(index / strides[at]) % parts[at].size]) {
        const after = [NaN, NaN, NaN, NaN, NaN, NaN];
        for (let count = 0; count < COUNTS.length; count++)
          after[count] = gains[count] + values[index + steps[count] * strides[at]];
        writes.push({ box, after });
      }
    }
    return writes;
  }
}
