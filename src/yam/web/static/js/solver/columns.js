/** The approximation for any rule set: each column valued exactly, as if it were played alone. */

import { playTurn, seededDice } from "./playing.js";
import { sum, turnsLeft } from "./rules.js";
import { cutColumn, Part, Table } from "./table.js";
import { Turn } from "./turn.js";

/** @import { Rules, State, Write } from "./rules.js" */

export const STATES_PER_TABLE = 250_000;
const STATES_PER_RULE_SET = 500_000;
const TRIAL_TURNS = 800;

/** @param {Write[]} writes @param {number} points @returns {Write[]} */
export const shifted = (writes, points) =>
  writes.map(({ box, after }) => ({ box, after: after.map((worth) => worth + points) }));

/** A sum of exact tables, one a column. A column that is too large for one is cut into several. */
export class ColumnSum {
  /** @type {number[] | null} */
  #raises = null;

  /** @param {Rules} rules @param {() => void} pulse */
  constructor(rules, pulse) {
    this.rules = rules;
    this.tables = groups(rules).map((parts) => new Table(rules, parts, pulse));
  }

  /** What each write does to the sum, with a bonus won but without its points.
   * @param {State} state */
  changes(state) {
    const writes = this.tables.flatMap((table) => shifted(table.writes(state), -table.future(state)));
    return writes.sort((a, b) => a.box - b.box);
  }

  /** The sum after each write, raised by what choosing among the columns will gain.
   * The raise changes no choice, but makes expected totals realistic.
   * @param {State} state */
  writes(state) {
    this.#raises ??= this.#measureRaises();
    const future = sum(this.tables.map((table) => table.future(state)));
    return shifted(this.changes(state), future + this.#raises[turnsLeft(state) - 1]);
  }

  /** `[turns left]`: how far their worth exceeds what the sum says, on average over a few trial games. */
  #measureRaises() {
    const { rules } = this;
    const turns = rules.boxes.length;
    const games = Math.floor(TRIAL_TURNS / Math.max(turns, 24));
    const raises = Array(turns + 1).fill(0);
    const turn = new Turn(rules);
    const roll = seededDice(1);
    for (let game = 0; game < games; game++) {
      let sheet = {};
      for (let left = turns; left > 0; left--) {
        raises[left] += turn.plan(this.changes(rules.stateOf(sheet)), 0).expected / games;
        sheet = playTurn(sheet, roll, (position) => turn.options(position)[0]);
      }
    }
    for (let left = 1; left <= turns; left++) raises[left] += raises[left - 1];
    return raises;
  }
}

/** The parts of each table.
 * @param {Rules} rules */
function groups(rules) {
  const most = Math.min(STATES_PER_TABLE, STATES_PER_RULE_SET / rules.columns.length);
  const { open, missing } = rules.stateOf({});
  /** @type {Part[][]} */
  const found = [];
  open.forEach((all, column) => {
    let states = Infinity;
    for (const rows of cutColumn(rules, column, all)) {
      const part = new Part(rules, column, rows, missing[column], Infinity);
      if (states * part.size > most) {
        found.push([]);
        states = 1;
      }
      found[found.length - 1].push(part);
      states *= part.size;
    }
  });
  return found;
}
