/** What a column adds up to. */

import { mostPoints, signOf } from "./ruleset.js";

/** @import { RuleSet } from "./ruleset.js" */
/** @import { Sheet } from "./sheet.js" */

/** @param {Sheet} sheet @param {RuleSet["columns"][number]} column */
export function scoreColumn(sheet, { name, boxes, weight }) {
  let [upper, stillPossible, figures] = [0, 0, 0];
  const sides = [];
  for (const { name, row } of boxes) {
    const points = sheet.get(name);
    if (!sheet.has(name)) stillPossible += row.face ? mostPoints(row) : 0;
    else if (row.face) upper += points;
    else if (row.difference) sides.push(signOf(row) * points);
    else figures += points;
  }
  const [{ bonus: rule, extraYam }, { times, floor }] = [sheet.rules, sheet.rules.difference];
  const missing = rule ? Math.max(0, rule.threshold - upper) : 0;
  const bonus = rule ? bonusEarned(rule, upper) : 0;
  const factor = times === null ? 1 : sheet.get(`${name}.${times}`);
  // Adding 0 turns −0, a negative gap times no aces, into 0.
  const difference =
    sides.length === 2 && factor !== undefined
      ? Math.max(sides[0] + sides[1], floor ?? -Infinity) * factor + 0
      : null;
  const extra = sheet.extraYams * extraYam;
  return {
    upper,
    bonus,
    missing,
    bonus_in_reach: rule !== null && missing <= stillPossible,
    difference,
    total: weight * (upper + bonus + (difference ?? 0) + figures + extra),
    extra,
  };
}

/** @param {NonNullable<RuleSet["bonus"]>} rule @param {number} upper */
function bonusEarned(rule, upper) {
  const step = [rule, ...rule.steps].filter(({ threshold }) => upper >= threshold).pop();
  return step ? step.points + rule.per_point * (upper - rule.threshold) : 0;
}
