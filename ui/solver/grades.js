/** What kind of mistake a decision is, and the grade that a game's decisions earn, as in `grades.py`. */

/** @import { Rules } from "./rules.js" */
/** @import { Kind, Option } from "./types.js" */

export const MISTAKE_KINDS = ["hold", "box", "sec", "bonus", "announce"];

/** The most points lost a decision, in `reines`. */
const GRADES = { A: 0.23, B: 0.6, C: 1.05, D: 1.7 };
const LAST_GRADE = "E";
const TURN_IN_REINES = 14.4;
const COLUMNS_IN_REINES = 4;

/** The first that fits. Writes must come with their reasons.
 * @param {Option} played @param {Option} better @param {Rules} rules @returns {Kind} */
export function kindOf(played, better, rules) {
  const isSec = (/** @type {Option} */ option) => "write" in option && rules.box(option.write).needs_sec;
  if ("announce" in played || "announce" in better) return "announce";
  const harmed = played.reason === "bonus_behind" || played.reason === "bonus_lost";
  // Striking a face costs far more than any Sec box that it passes over.
  const ruined = harmed && "write" in played && !played.points;
  if (isSec(better) && !isSec(played) && !ruined) return "sec";
  if ("keep" in played) return "hold";
  const missed = better.reason === "bonus_won" || better.reason === "bonus_ahead";
  return harmed || missed ? "bonus" : "box";
}

/** More is at stake in a decision where turns give more points, and where more columns compete.
 * @param {number} lostPerDecision @param {number} expected @param {Rules} rules */
export function gradeOf(lostPerDecision, expected, { boxes, columns }) {
  const pointsATurn = Math.max(Math.abs(expected) / boxes.length, 1);
  const stakes = (pointsATurn / TURN_IN_REINES) * Math.sqrt(columns.length / COLUMNS_IN_REINES);
  return Object.entries(GRADES).find(([, most]) => lostPerDecision <= most * stakes)?.[0] ?? LAST_GRADE;
}
