/** What a write does for the bonus, which decides what kind of mistake it is. */

import { DICE } from "./multisets.js";
import { sum } from "./rules.js";

/** @import { Rules } from "./rules.js" */
/** @import { Option, Position, Reason } from "./types.js" */

/** The same options, with the writes' reasons.
 * @param {Rules} rules @param {Position} position @param {Option[]} options @returns {Option[]} */
export function withReasons(rules, position, options) {
  return options.map((option) => {
    const reason = "write" in option && reasonOf(rules, position, option);
    return reason ? { ...option, reason } : option;
  });
}

/** @param {Rules} rules @param {Position} position @param {{write: string, points: number}} option
 * @returns {Reason | null} */
function reasonOf(rules, { sheet }, { write: name, points }) {
  const box = rules.box(name);
  const faceOf = (/** @type {{row: number}} */ { row }) => rules.layout.rows[row].face ?? 0;
  const upper = rules.boxes.filter((other) => other.column === box.column && faceOf(other));
  const missing = (rules.layout.bonus?.threshold ?? 0) - sum(upper.map((other) => sheet[other.name] ?? 0));
  const [face, faces] = [faceOf(box), sum(upper.filter((other) => !(other.name in sheet)).map(faceOf))];
  if (face && missing > 0 && missing <= DICE * faces) {
    if (points >= missing) return "bonus_won";
    if (missing - points > DICE * (faces - face)) return "bonus_lost";
    // Each open row owes a share of the missing points, in proportion to its face.
    return points * faces >= missing * face ? "bonus_ahead" : "bonus_behind";
  }
  if (!points) return "sacrifice";
  return box.needs_sec ? "sec" : null;
}
