/** The best value that can be had quickly for a sheet of one rule set. */

import { ColumnSum } from "./columns.js";
import { Rules, turnsLeft } from "./rules.js";
import { effortOf, partsFrom, ValueTable } from "./table.js";
import { Turn } from "./turn.js";

/** @import { Network } from "./network.js" */
/** @import { State } from "./rules.js" */
/** @import { Layout, Method } from "./types.js" */

const ENDGAME_BOXES = 8;
/** Python solves a game of so many states whole, however many boxes are open. */
const SMALL_GAME_STATES = 2_000_000;
/** The largest endgame that is solved for advice, and for the queen's move when she has a network. */
export const ADVICE_STATES = 20_000;
export const MOVE_STATES = 200;
/** The size of the columns' tables: at first, and once refined. */
const ROUGH_STATES = 10_000;
const REFINED_STATES = 260_000;
const ENDGAMES_KEPT = 16;

export class Solver {
  /** @type {Network | null} */
  network = null;
  /** @type {ColumnSum | null} */
  #columns = null;
  /** @type {ColumnSum | null} */
  #refined = null;
  /** @type {ValueTable[]} The latest used comes first. */
  #endgames = [];
  /** @type {boolean | null} */
  #small = null;

  /** @param {Layout} layout @param {() => void} [pulse] called often during long work */
  constructor(layout, pulse = () => {}) {
    this.rules = new Rules(layout);
    this.pulse = pulse;
  }

  /** What values any sheet.
   * @returns {Network | ColumnSum} */
  get estimator() {
    return this.network ?? (this.#columns ??= this.#solved(new ColumnSum(this.rules, ROUGH_STATES)));
  }

  /** Work a little on larger tables for the columns, and say whether they are now in use. */
  refine() {
    this.pulse();
    this.#refined ??= new ColumnSum(this.rules, REFINED_STATES);
    if (this.#refined.step()) this.#columns = this.#refined;
    return this.#columns === this.#refined;
  }

  /** A sheet's next turn. The endgames that were solved before never change the method.
   * @param {State & {banked: number}} state @param {number} most see `ADVICE_STATES`
   * @returns {{turn: Turn, method: Method}} */
  turnOf(state, most) {
    this.pulse();
    const { estimator } = this;
    const table =
      estimator instanceof ColumnSum
        ? (estimator.tables.find((table) => !this.rules.tied && table.covers(state)) ??
          this.#endgame(state, ADVICE_STATES))
        : this.#endgame(state, most);
    const turn = new Turn(this.rules).plan((table ?? estimator).writes(state), state.banked);
    return { turn, method: table ? "exact" : this.network ? "network" : "columns" };
  }

  /** A table from this state on. One solved at an earlier turn still serves.
   * @param {State} state @param {number} most */
  #endgame(state, most) {
    const { rules } = this;
    if (rules.columns.length > 1 && turnsLeft(state) > ENDGAME_BOXES && !this.#isSmall()) return null;
    const solved = this.#endgames.filter((table) => table.covers(state));
    let table = solved.find(({ parts }) => effortOf(parts) <= most);
    if (!table) {
      const parts = partsFrom(rules, state, most);
      if (!parts) return null;
      table = solved[0] ?? this.#solved(new ValueTable(rules, parts));
    }
    this.#endgames = [...new Set([table, ...this.#endgames])].slice(0, ENDGAMES_KEPT);
    return table;
  }

  /** @template {ValueTable | ColumnSum} Work @param {Work} work */
  #solved(work) {
    while (!work.step()) this.pulse();
    return work;
  }

  #isSmall() {
    if (this.network) return false;
    return (this.#small ??= Boolean(partsFrom(this.rules, this.rules.stateOf({}), SMALL_GAME_STATES)));
  }
}
