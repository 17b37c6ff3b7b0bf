/** Final totals: their chances, and the chance of winning with each. The twin of `winning/finals.py`. */

import { sum } from "./rules.js";
import { chanceAbove } from "./spread.js";

/** @import { Moments } from "./spread.js" */

/** @typedef {{lowest: number, figures: number[]}} Curve a figure for each total; the ends hold beyond them */
/** @typedef {{mean: number, moments: Moments}} Prospect what is known of a final total */

const DEVIATIONS = 5;
const GRID = 48;

/** @param {Curve} curve @param {number} total */
export const figureAt = ({ lowest, figures }, total) =>
  figures[Math.min(Math.max(total - lowest, 0), figures.length - 1)];

/** @param {Prospect} prospect */
function boundsOf({ mean, moments: [variance] }) {
  const margin = DEVIATIONS * Math.sqrt(Math.max(variance, 0));
  return [mean - margin, mean + margin];
}

/** @param {Prospect} prospect @param {number} total */
const atMost = ({ mean, moments }, total) => 1 - chanceAbove(total - mean, moments);

/** The chance of ending on each total or less. @param {Prospect} prospect @returns {Curve} */
export function curveOf(prospect) {
  const [low, high] = boundsOf(prospect);
  const lowest = Math.trunc(low) - 2;
  const length = Math.ceil(high - lowest);
  return {
    lowest,
    figures: [0, ...Array.from({ length }, (_, at) => atMost(prospect, lowest + at + 1.5)), 1],
  };
}

/** @param {Prospect} own @param {Prospect} rival */
export const beats = ({ mean, moments }, rival) =>
  chanceAbove(rival.mean - mean, [moments[0] + rival.moments[0], moments[1] - rival.moments[1]]);

/** @param {Prospect[]} prospects @returns {Prospect} */
export function bestOf(prospects) {
  if (prospects.length === 1) return prospects[0];
  const [low, high] = [0, 1].map((end) => Math.max(...prospects.map((each) => boundsOf(each)[end])));
  /** @param {number} at */
  const edge = (at) => low + ((high - low) * at) / GRID;
  /** @param {number} at */
  const below = (at) =>
    at % GRID ? prospects.reduce((all, each) => all * atMost(each, edge(at)), 1) : at / GRID;
  const chances = Array.from({ length: GRID }, (_, at) => below(at + 1) - below(at));
  /** @param {number} centre @param {number} power */
  const moment = (centre, power) =>
    sum(chances.map((chance, at) => chance * (edge(at + 0.5) - centre) ** power));
  const mean = moment(0, 1);
  return { mean, moments: [moment(mean, 2), moment(mean, 3)] };
}

/** What each total wins against rivals with these chances of ending on it or less. Ties split a win.
 * @param {Curve[]} rivals @returns {Curve} */
export function shareAgainst(rivals) {
  const lowest = Math.min(...rivals.map((rival) => rival.lowest));
  const length = Math.max(...rivals.map((rival) => rival.lowest + rival.figures.length)) + 1 - lowest;
  const tied = new Float64Array(rivals.length + 1);
  const figures = Array.from({ length }, (_, at) => {
    tied.fill(0)[0] = 1;
    for (const rival of rivals) {
      const below = figureAt(rival, lowest + at - 1);
      const equal = figureAt(rival, lowest + at) - below;
      for (let ties = rivals.length; ties >= 0; ties--)
        tied[ties] = tied[ties] * below + (ties && tied[ties - 1] * equal);
    }
    return tied.reduce((share, chance, ties) => share + chance / (ties + 1), 0);
  });
  return { lowest, figures };
}

/** Each player's chance of winning, from her chances of ending on each total or less. @param {Curve[]} curves */
export function sharesOf(curves) {
  if (curves.length === 1) return [1];
  return curves.map(({ lowest, figures }, player) => {
    const share = shareAgainst(curves.filter((_, other) => other !== player));
    return sum(
      figures.map((chance, at) => (chance - (at && figures[at - 1])) * figureAt(share, lowest + at)),
    );
  });
}
