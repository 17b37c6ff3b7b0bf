/** The best value that can be had quickly for a sheet of one rule set. */

import { ColumnSum } from "./columns.js";
import { Rules, turnsLeft } from "./rules.js";
import { partsFrom, Table } from "./table.js";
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
/** The size of the columns' tables: for rules with no network, and for a network that failed to come. */
export const COLUMN_STATES = 260_000;
export const STOPGAP_STATES = 10_000;
const ENDGAMES_KEPT = 16;

export class Solver {
  /** @type {Network | null} */
  network = null;
  /** @type {ColumnSum | null} */
  #columns = null;
  /** @type {Table[]} The latest used comes first. */
  #endgames = [];
  /** @type {boolean | null} */
  #small = null;

  /** @param {Layout} layout @param {number} [columnStates] @param {() => void} [pulse] called often during long work */
  constructor(layout, columnStates = COLUMN_STATES, pulse = () => {}) {
    this.rules = new Rules(layout);
    this.columnStates = columnStates;
    this.pulse = pulse;
  }

  /** What values any sheet. */
  get estimator() {
    return this.network ?? (this.#columns ??= new ColumnSum(this.rules, this.columnStates, this.pulse));
  }

  /** A sheet's next turn. The method depends on the sheet alone, never on what was solved before.
   * @param {State & {banked: number}} state @param {number} most see `ADVICE_STATES`
   * @returns {{turn: Turn, method: Method}} */
  turnOf(state, most) {
    this.pulse();
    const { estimator } = this;
    const table =
      estimator instanceof ColumnSum
        ? (estimator.tables.find((table) => table.covers(state)) ?? this.#endgame(state, ADVICE_STATES))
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
    let table = solved.find(({ values }) => values.length <= most);
    if (!table) {
      const parts = partsFrom(rules, state, most);
      if (!parts) return null;
      table = solved[0] ?? new Table(rules, parts, this.pulse);
    }
    this.#endgames = [...new Set([table, ...this.#endgames])].slice(0, ENDGAMES_KEPT);
    return table;
  }

  #isSmall() {
    if (this.network) return false;
    return (this.#small ??= Boolean(partsFrom(this.rules, this.rules.stateOf({}), SMALL_GAME_STATES)));
  }
}
