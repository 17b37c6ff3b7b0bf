/** The approximation for any rule set: each column valued exactly, as if it were played alone. */

import { playTurn, seededDice } from "./playing.js";
import { shifted, sum, turnsLeft } from "./rules.js";
import { cutColumn, Part, Table } from "./table.js";
import { Turn } from "./turn.js";

/** @import { Rules, State } from "./rules.js" */

const TRIAL_TURNS = 800;

/** A sum of exact tables, one a column. A column that is too large for one is cut into several. */
export class ColumnSum {
  /** @type {number[] | null} */
  #raises = null;

  /** @param {Rules} rules @param {number} most states, in all the tables */
  constructor(rules, most) {
    this.rules = rules;
    this.tables = groups(rules, most).map((parts) => new Table(rules, parts));
  }

  /** See `Table.step`. */
  step() {
    return this.tables.every((table) => table.step());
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
        sheet = playTurn(
          sheet,
          roll,
          (position) => /** @type {import("./types.js").Choice} */ (turn.options(position)[0]),
        );
      }
    }
    for (let left = 1; left <= turns; left++) raises[left] += raises[left - 1];
    return raises;
  }
}

/** @param {Part[]} parts */
const statesOf = (parts) => parts.reduce((states, part) => states * part.size, 1);

/** The parts of each table: the largest is cut until all fit, or until none can be cut.
 * @param {Rules} rules @param {number} most */
function groups(rules, most) {
  const { open, missing } = rules.stateOf({});
  const tables = open.map((all, column) =>
    cutColumn(rules, column, all).map((rows) => new Part(rules, column, rows, missing[column], Infinity)),
  );
  while (sum(tables.map(statesOf)) > most) {
    const [largest] = tables.filter((parts) => parts.length > 1).sort((a, b) => statesOf(b) - statesOf(a));
    if (!largest) break;
    tables.push(largest.splice(-Math.floor(largest.length / 2)));
  }
  return tables;
}
