/** The last turns of a game, exactly: each state that it can reach, with each total made on the way. */

import { figureAt } from "./finals.js";
import { FORBIDDEN, sum } from "./rules.js";
import { Turn } from "./turn.js";

/** @import { Curve } from "./finals.js" */
/** @import { Rules, State } from "./rules.js" */

/**
 * @typedef {object} Node a state
 * @property {Move[]} moves
 * @property {number} least the least that can still come
 * @property {number} most
 * @property {number} [mean]
 *
 * @typedef {{box: number, result: number, gain: number, next: Node}} Move a legal write; a box's come together
 * @typedef {{outcome: number, adds: number, points: number}} Result
 */

const NUDGE = 1e-4;
const NEGLIGIBLE = 1e-7;
const TURNS_A_PULSE = 4096;

/** A chance is not linear in a write's points, so it takes a figure for each result that a write can have. */
export class Results {
  /** @param {Rules} rules */
  constructor(rules) {
    this.boxes = rules.boxes.map(({ adds, outcomes, row }) => {
      const keys = Array.from(adds, (points, thrown) => points * 1024 + outcomes[thrown]);
      const distinct = [...new Set(keys)];
      /** @type {Result[]} */
      const results = distinct
        .map((key) => keys.indexOf(key))
        .map((thrown) => ({
          outcome: outcomes[thrown],
          adds: adds[thrown],
          points: rules.rows[row].scores[thrown],
        }));
      return { results, byThrow: Uint16Array.from(keys, (key) => distinct.indexOf(key)) };
    });
    const boxes = rules.boxes.map((box) => ({
      ...box,
      adds: box.adds.map(() => 0),
      outcomes: this.boxes[box.index].byThrow,
    }));
    /** Plans a turn from `after[result]`, and serves for nothing else. */
    this.turn = new Turn(/** @type {Rules} */ ({ boxes, allFive: rules.allFive }));
  }

  /** @param {Move[]} moves @param {(move: Move, at: number) => number} worthOf */
  writes(moves, worthOf) {
    /** @type {{box: number, after: number[]}[]} */
    const writes = [];
    moves.forEach((move, at) => {
      const { box, result } = move;
      if (box !== writes.at(-1)?.box)
        writes.push({ box, after: this.boxes[box].results.map(() => FORBIDDEN) });
      writes[writes.length - 1].after[result] = worthOf(move, at);
    });
    return writes;
  }
}

/** Its work is counted in states listed and turns played. Where that would pass `room`, it answers null. */
export class Endgame {
  /** @type {Map<string, Node>} */
  #nodes = new Map();
  #played = 0;

  /** @param {{rules: Rules, results: Results, pulse: () => void}} parts @param {State} state @param {number} room */
  constructor({ rules, results, pulse }, state, room) {
    this.rules = rules;
    this.results = results;
    this.pulse = pulse;
    this.room = room;
    this.root = this.#nodeOf(state);
  }

  /** The chance after each write, if `goal` is that of each final total.
   * @param {number} banked @param {Curve} goal */
  chances(banked, goal) {
    if (!this.root) return null;
    const [lost, won] = [goal.lowest, goal.lowest + goal.figures.length - 1];
    /** Totals that can no longer fail are one position, and so are those that can no longer succeed.
     * @param {number} total @param {Move} move */
    const after = (total, { gain, next }) =>
      Math.min(Math.max(total + gain, lost - next.most), won - next.least);
    /** @type {Map<Node, Map<number, number>>} It fills stage by stage, so the latest nodes come last. */
    const chances = new Map([[this.root, new Map([[banked, NaN]])]]);
    for (const [node, totals] of chances) {
      if ((this.room -= totals.size) < 0) return null;
      for (const move of node.moves) {
        if (!move.next.moves.length) break;
        const reached = chances.get(move.next) ?? new Map();
        chances.set(move.next, reached);
        for (const total of totals.keys()) reached.set(after(total, move), NaN);
      }
    }
    /** @param {number} total @returns {(move: Move) => number} */
    const from = (total) => (move) =>
      chances.get(move.next)?.get(after(total, move)) ?? figureAt(goal, total + move.gain);
    for (const [node, totals] of [...chances].slice(1).reverse())
      for (const total of totals.keys()) totals.set(total, this.#expected(node, from(total)));
    return this.results.writes(this.root.moves, from(banked));
  }

  /** The chance of ending on each total or less, for a player of the best mean.
   * @param {number} banked @returns {Curve | null} */
  finals(banked) {
    const { root } = this;
    if (!root || 2 * sum([...this.#nodes.values()].map(({ moves }) => moves.length)) > this.room) return null;
    const lowest = banked + root.least - 1;
    const ends = new Float64Array(root.most - root.least + 2);
    const chances = new Map([[root, new Map([[banked, 1]])]]);
    for (const [node, totals] of chances) {
      const taken = this.#taken(node);
      node.moves.forEach(({ gain, next }, at) => {
        if (taken[at] < NEGLIGIBLE) return;
        const reached = chances.get(next) ?? new Map();
        if (next.moves.length) chances.set(next, reached);
        for (const [total, chance] of totals) {
          if (next.moves.length)
            reached.set(total + gain, (reached.get(total + gain) ?? 0) + chance * taken[at]);
          else ends[total + gain - lowest] += chance * taken[at];
        }
      });
    }
    const whole = sum([...ends]);
    let soFar = 0;
    return { lowest, figures: Array.from(ends, (chance) => (soFar += chance) / whole) };
  }

  /** `[move]`: the chance that the best turn ends in it, by the nudges of `winning/endgame.py`.
   * @param {Node} node */
  #taken(node) {
    const worths = node.moves.map(({ gain, next }) => gain + this.#meanOf(next));
    const soFar = worths.map((_, last) => {
      const [up, down] = [NUDGE, -NUDGE].map((nudge) =>
        this.#expected(node, (_, at) => worths[at] + (at <= last ? nudge : 0)),
      );
      return (up - down) / (2 * NUDGE);
    });
    return soFar.map((chance, at) => chance - (at && soFar[at - 1]));
  }

  /** @param {Node} node @returns {number} */
  #meanOf(node) {
    if (!node.moves.length) return 0;
    return (node.mean ??= this.#expected(node, ({ gain, next }) => gain + this.#meanOf(next)));
  }

  /** @param {Node} node @param {(move: Move, at: number) => number} worthOf */
  #expected({ moves }, worthOf) {
    if (++this.#played % TURNS_A_PULSE === 0) this.pulse();
    const writes = this.results.writes(moves, worthOf);
    return this.results.turn.plan(writes, 0).expected;
  }

  /** @param {State} state @returns {Node | null} */
  #nodeOf(state) {
    const key = `${state.open} ${state.memo}`;
    const known = this.#nodes.get(key);
    if (known) return known;
    if (--this.room < 0) return null;
    /** @type {Move[]} */
    const moves = [];
    for (const { index: box, column, bit } of this.rules.nextBoxes(state)) {
      const steps = this.rules.follow(state, box);
      const open = state.open.map((rows, at) => (at === column ? rows ^ bit : rows));
      /** @type {Map<number, Node | null>} */
      const byMemo = new Map();
      for (const [result, { outcome, adds }] of this.results.boxes[box].results.entries()) {
        const { memo, gain } = steps[outcome];
        if (gain === FORBIDDEN) continue;
        const next =
          byMemo.get(memo) ??
          this.#nodeOf({ open, memo: state.memo.map((old, at) => (at === column ? memo : old)) });
        if (!next) return null;
        byMemo.set(memo, next);
        moves.push({ box, result, gain: adds + gain, next });
      }
    }
    const least = moves.length && Math.min(...moves.map(({ gain, next }) => gain + next.least));
    const most = moves.length && Math.max(...moves.map(({ gain, next }) => gain + next.most));
    const node = { moves, least, most };
    this.#nodes.set(key, node);
    return node;
  }
}
