/** What each move of a position is worth, and how the turn may end after it. */

import { Endings } from "./endings.js";
import { withReasons } from "./reasons.js";
import { ADVICE_STATES } from "./solver.js";
import { turnToWin, withChances } from "./winning.js";

/** @import { Solver } from "./solver.js" */
/** @import { Advice, Analysis, Position } from "./types.js" */

/** @param {Solver} solver @param {Position} position */
function weigh(solver, position) {
  const { turn, method } = solver.turnOf(solver.rules.check(position), ADVICE_STATES);
  const hasGoal = (position.target ?? null) !== null || position.rivals?.length;
  const toWin = hasGoal ? turnToWin(solver, position) : null;
  const exact = toWin?.exact ?? method === "exact";
  const options = toWin ? withChances(turn.options(position), toWin.turn, position) : turn.options(position);
  const advice = {
    exact,
    approximate: !exact && method === "columns",
    options: withReasons(solver.rules, position, options),
  };
  return { advice, turn: toWin?.turn ?? turn };
}

/** @param {Solver} solver @param {Position} position @returns {Advice} */
export const advise = (solver, position) => weigh(solver, position).advice;

/** Advice, with the figures that explain it. With a target or rivals, gains are in chances, not in points.
 * @param {Solver} solver @param {Position} position @returns {Analysis} */
export function analyse(solver, position) {
  const { advice, turn } = weigh(solver, position);
  const endings = new Endings(turn, position);
  return {
    ...advice,
    options: advice.options.map((option) => ({ ...option, endings: endings.after(option) })),
    scales: endings.scales(),
  };
}
