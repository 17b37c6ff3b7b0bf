/** The approximation for any rule set: each column valued exactly, as if it were played alone. */

import { playTurn, seededDice } from "./playing.js";
import { Prospects } from "./prospects.js";
import { Rules, shifted, sum, turnsLeft } from "./rules.js";
import { cutColumn, effortOf, Part, ValueTable } from "./table.js";
import { Turn } from "./turn.js";

/** @import { State, Write } from "./rules.js" */

const TRIAL_TURNS = 800;
/** The imaginary player whose difference the sum expects: see `column_sum.py`. */
const PLAYER = 1;

/** A sum of exact tables, one a column. A column that is too large for one is cut into several. */
export class ColumnSum {
  /** @type {number[] | null} */
  #raises = null;

  /** @param {Rules} rules @param {number} most states, in all the tables */
  constructor(rules, most) {
    this.rules = rules;
    const untied = new Rules({
      ...rules.layout,
      difference: { times: null, floor: null },
      joker: null,
      extra_yam: 0,
    });
    this.tables = groups(untied, most).map((parts) => new ValueTable(untied, parts));
    this.prospects = rules.difference.rows ? new Prospects(rules) : null;
  }

  /** See `ValueTable.step`. */
  step() {
    return this.tables.every((table) => table.step());
  }

  /** What each write does to the sum, with its gain but without its points.
   * @param {State} state */
  changes(state) {
    const writes = this.tables.flatMap((table) => shifted(table.writes(state), -table.future(state)));
    writes.sort((a, b) => a.box - b.box);
    return this.rules.tied ? writes.map((write) => this.#tied(write, state)) : writes;
  }

  /** @param {Write} untied @param {State} state @returns {Write} */
  #tied({ box, after }, state) {
    const { column, row, bit } = this.rules.boxes[box];
    const { face, writes } = this.rules.rows[row];
    const before = this.#correction(column, state.open[column], state.memo[column]);
    const changes = this.rules.follow(state, box).map(({ memo, bonus, gain }, outcome) => {
      const correction = this.#correction(column, state.open[column] ^ bit, memo) - before;
      return after[face && writes[outcome].upper / face] + gain - bonus + correction;
    });
    return { box, after: changes };
  }

  /** What the floor and the factor will yet add to Plus − Moins.
   * @param {number} column @param {number} open @param {number} memo */
  #correction(column, open, memo) {
    if (!this.prospects || !(open & this.rules.difference.rows)) return 0;
    const { factors, floored, gaps } = this.prospects.of(open, memo);
    return this.rules.columns[column].weight * (factors[PLAYER] * floored[PLAYER] - gaps[PLAYER]);
  }

  /** The sum after each write, raised by what choosing among the columns will gain.
   * The raise changes no choice, but makes expected totals realistic.
   * @param {State} state */
  writes(state) {
    this.#raises ??= this.#measureRaises();
    const corrections = state.open.map((open, column) => this.#correction(column, open, state.memo[column]));
    const future = sum([...this.tables.map((table) => table.future(state)), ...corrections]);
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

/** The parts of each table: the largest is cut until all fit, or until none can be cut.
 * @param {Rules} rules @param {number} most */
function groups(rules, most) {
  const { open, memo } = rules.stateOf({});
  const tables = open.map((all, column) =>
    cutColumn(rules, column, all).map((rows) => new Part(rules, column, rows, memo[column], Infinity)),
  );
  while (sum(tables.map(effortOf)) > most) {
    const [largest] = tables.filter((parts) => parts.length > 1).sort((a, b) => effortOf(b) - effortOf(a));
    if (!largest) break;
    tables.push(largest.splice(-Math.floor(largest.length / 2)));
  }
  return tables;
}
