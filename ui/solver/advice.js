/** What each move of a position is worth, and how the turn may end after it. */

import { Endings } from "./endings.js";
import { withReasons } from "./reasons.js";
import { ADVICE_STATES } from "./solver.js";
import { turnToWin, withChances } from "./winning.js";

/** @import { Solver } from "./solver.js" */
/** @import { Analysis, Position } from "./types.js" */

/** Python's advice, with the figures that explain it. With a target or rivals, gains are chances, not points.
 * @param {Solver} solver @param {Position} position @returns {Analysis} */
export function analyse(solver, position) {
  const { turn, method } = solver.turnOf(solver.rules.check(position), ADVICE_STATES);
  const hasGoal = (position.target ?? null) !== null || position.rivals?.length;
  const toWin = hasGoal ? turnToWin(solver, position) : null;
  const exact = toWin?.exact ?? method === "exact";
  const options = toWin ? withChances(turn.options(position), toWin.turn, position) : turn.options(position);
  const endings = new Endings(toWin?.turn ?? turn, position);
  return {
    exact,
    approximate: !exact && method === "columns",
    options: withReasons(solver.rules, position, options).map((option) => ({
      ...option,
      endings: endings.after(option),
    })),
    scales: endings.scales(),
  };
}
