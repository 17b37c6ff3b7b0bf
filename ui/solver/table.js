/** Exact tables. The states that a sheet can still reach are numbered as a product of independent parts. */

import { FACTOR, GAP, MISSING, tiedWrite, YAM_SCORED } from "./memo.js";
import { countBits, FORBIDDEN, sum } from "./rules.js";
import { Turn } from "./turn.js";

/** @import { Rules, State, Write } from "./rules.js" */

/** A node's key is its memo times this, plus its open rows. */
const OPEN_SETS = 2 ** 20;
const ROWS_PER_PART = 6;
/** Some milliseconds of work. */
const STATES_PER_STEP = 400;

/** Some open rows of one column, and every state that they can reach: its nodes. */
export class Part {
  /**
   * @param {Rules} rules @param {number} column
   * @param {number} rows a bit for each
   * @param {number} memo
   * @param {number} most past so many nodes it stops, and is of no use
   */
  constructor(rules, column, rows, memo, most) {
    const { faceRows, joker, difference } = rules;
    this.column = column;
    this.rows = rows;
    this.firstMemo = memo;
    /** Its bits of the memo: those that its rows change. */
    this.fields =
      (rows & faceRows ? MISSING : 0) |
      (rows & joker.yam ? YAM_SCORED : 0) |
      (rows & difference.times ? FACTOR : 0) |
      (rows & (difference.plus | difference.minus) ? GAP : 0);
    this.announceable = rules.columns[column].announce ? countBits(rows) : 0;
    const keys = new Set([this.#key(rows, memo)]);
    /** @type {Map<number, {box: number, keys: number[], gains: number[]}[]>} */
    const moves = new Map();
    for (const key of keys) {
      if (keys.size > most) break;
      const open = key % OPEN_SETS;
      const found = rules.allowed(column, open).map(({ index, bit }) => {
        const outcomes = rules.step(index, open, Math.floor(key / OPEN_SETS));
        const following = outcomes.map(({ memo }) => this.#key(open ^ bit, memo));
        for (const next of following) keys.add(next);
        return { box: index, keys: following, gains: outcomes.map(({ bonus }) => bonus) };
      });
      moves.set(key, found);
    }
    this.size = keys.size;
    // A write lowers the open rows, so a node only leads to earlier ones.
    const sorted = [...moves].sort(([a], [b]) => (a % OPEN_SETS) - (b % OPEN_SETS));
    this.keys = sorted.map(([key]) => key);
    this.nodes = new Map(this.keys.map((key, node) => [key, node]));
    /** `[node]`: for each write and outcome, what it adds to the node's number, and the bonus that it wins. */
    this.moves = sorted.map(([, found], node) =>
      found.map(({ box, keys, gains }) => ({
        box,
        gains,
        steps: keys.map((key) => (this.nodes.get(key) ?? 0) - node),
      })),
    );
  }

  /** @param {State} state */
  nodeOf({ open, memo }) {
    return this.nodes.get(this.#key(open[this.column] & this.rows, memo[this.column])) ?? -1;
  }

  /** @param {number} open @param {number} memo */
  #key(open, memo) {
    return (memo & this.fields) * OPEN_SETS + open;
  }
}

/** The rows of each part of a column: see `spaces.py`.
 * @param {Rules} rules @param {number} column @param {number} open @returns {number[]} */
export function cutColumn({ columns, faceRows, difference, layout }, column, open) {
  const { starts, boxes } = columns[column];
  const jokerRemembered =
    layout.joker && layout.rows.some((row) => row.joker && row.name === layout.difference.times);
  if (starts || jokerRemembered) return [open].filter(Boolean);
  const parts = [open & faceRows, open & (difference.plus | difference.minus)];
  const others = boxes.filter(({ bit }) => bit & open & ~sum(parts));
  while (others.length) parts.push(sum(others.splice(0, ROWS_PER_PART).map(({ bit }) => bit)));
  return parts.filter(Boolean);
}

/** How many times longer a state takes: each box to announce is open in half of them.
 * @param {number} announceable */
const slowness = (announceable) => 1 + announceable / 2;

/** The states of some parts, counted more if they are slow to solve. @param {Part[]} parts */
export const effortOf = (parts) =>
  parts.reduce((states, part) => states * part.size, slowness(sum(parts.map((part) => part.announceable))));

/** The parts of a state's open boxes, or null if they take too much effort.
 * @param {Rules} rules @param {State} state @param {number} most */
export function partsFrom(rules, { open, memo }, most) {
  const cuts = open.flatMap((rows, column) =>
    cutColumn(rules, column, rows).map((rows) => ({ column, rows })),
  );
  // Parts with faces are slow to list. They come last, when little room may be left for them.
  cuts.sort((a, b) => Math.sign(a.rows & rules.faceRows) - Math.sign(b.rows & rules.faceRows));
  const parts = [];
  let room = most / slowness(sum(open.map((rows, at) => (rules.columns[at].announce ? countBits(rows) : 0))));
  for (const { column, rows } of cuts) {
    const part = new Part(rules, column, rows, memo[column], room);
    if (part.size > room) return null;
    room = Math.floor(room / part.size);
    parts.push(part);
  }
  return parts;
}

/** The exact value of the game that consists of these parts alone, once it is solved. */
export class ValueTable {
  #solved = 0;

  /** @param {Rules} rules @param {Part[]} parts */
  constructor(rules, parts) {
    this.rules = rules;
    this.parts = parts;
    let states = 1;
    this.strides = parts.map((part) => (states *= part.size) / part.size);
    this.values = new Float32Array(states);
    this.turn = new Turn(rules);
  }

  /** Solve a few more states, and say whether all are solved. */
  step() {
    const end = Math.min(this.#solved + STATES_PER_STEP, this.values.length);
    for (let index = this.#solved; index < end; index++) {
      const writes = this.#writesAt(index);
      if (writes.length) this.values[index] = this.turn.plan(writes, 0).expected;
    }
    this.#solved = end;
    return end === this.values.length;
  }

  /** Whether the table holds all that is left of this game.
   * @param {State} state */
  covers(state) {
    const { open, memo } = this.#rest(state);
    const settled = this.#settled();
    if (open.some((rows, column) => rows || (state.open[column] && memo[column] !== settled[column])))
      return false;
    return this.parts.every((part) => part.nodeOf(state) >= 0);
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

  /** What no part owns of a state. @param {State} state */
  #rest(state) {
    const [open, memo] = [[...state.open], [...state.memo]];
    for (const { column, rows, fields } of this.parts) {
      open[column] &= ~rows;
      memo[column] &= ~fields;
    }
    return { open, memo };
  }

  /** `[column]`: the rest of the memo, which no write changes any more. */
  #settled() {
    const memo = this.rules.columns.map(() => 0);
    for (const { column, firstMemo } of this.parts) memo[column] = firstMemo;
    return this.#rest({ open: memo, memo }).memo;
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
        const after = [];
        for (let outcome = 0; outcome < steps.length; outcome++)
          after.push(gains[outcome] + values[index + steps[outcome] * strides[at]]);
        writes.push({ box, after });
      }
    }
    if (this.rules.tied) this.#addTiedGains(writes, index);
    return writes;
  }

  /** They depend on several parts. @param {Write[]} writes @param {number} index */
  #addTiedGains(writes, index) {
    const { rules, parts, strides } = this;
    const [open, memo] = [rules.columns.map(() => 0), this.#settled()];
    parts.forEach(({ column, keys, size }, at) => {
      const key = keys[Math.floor(index / strides[at]) % size];
      open[column] |= key % OPEN_SETS;
      memo[column] |= Math.floor(key / OPEN_SETS);
    });
    for (const { box, after } of writes) {
      const { column, row, bit, weight } = rules.boxes[box];
      rules.rows[row].writes.forEach((outcome, at) => {
        const { legal, gain } = tiedWrite(rules, open[column], memo[column], bit, outcome);
        after[at] = legal ? after[at] + weight * gain : FORBIDDEN;
      });
    }
  }
}
