/** How widely a sheet's remaining points scatter about their mean. `winning/spread.py` gives the reasons. */

import { THROWS_PER_TURN } from "../engine/rules/dice.js";
import { average, DICE, FIRST_THROW, KEEPS, spreadBest } from "./multisets.js";
import { sum } from "./rules.js";

/** @import { Rules } from "./rules.js" */
/** @import { Sheet } from "./types.js" */

/** @typedef {[variance: number, third: number]} Moments */
/** @typedef {{values: number[], atMost: number[]}} Chase what one turn spent on a box can add */

/** The constants of `TUNING`. Tries are for a free column, a bound one, and a box that needs a sec throw. */
const FIGURE_TRIES = [[-0.82, 0.71], [-0.51, 0.73], [-0.81, 1.17]]; // prettier-ignore
const COUNT_TRIES = [[-0.49, 0.51], [-1.09, 0.9], [-0.49, 0.95]]; // prettier-ignore
const APPEAL = [0.3, 0.46];
const [LIFT, WIDTH] = [0.2, 0.96];
const [BONUS_OWN, BONUS_TIED] = [1.03, 1.72];
const [FIGURES, FIGURES_THIRD] = [0.98, 0.97];
const [FACES, SUMS] = [2.41, 2.6];
const EXTRA_YAMS_A_TURN = 0.055;
const MOST_LEAN = 0.3;

/** The normal distribution function, within 0.0002. @param {number} z */
const normal = (z) => 0.5 + 0.5 * Math.tanh(z * (0.7988 + 0.035283 * z * z));

/** The chance that a sum with these moments exceeds its mean by more than `gap`.
 * @param {number} gap @param {Moments} moments */
export function chanceAbove(gap, [variance, third]) {
  const deviation = Math.sqrt(Math.max(variance, 0)) + 1e-6;
  const z = gap / deviation;
  const lean = Math.min(Math.max(third / (6 * deviation ** 3), -MOST_LEAN), MOST_LEAN);
  return normal((lean * (z * z - 1)) / Math.sqrt(1 + (z * z) / 4) - z);
}

export class Spread {
  /** @type {Map<string, number[]>} An open box's mean, variance and third moment. */
  #boxes = new Map();

  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.chases = rules.rows.map((row) => chaseOf(row, THROWS_PER_TURN));
    this.secChases = rules.rows.map((row) => chaseOf(row, 1));
    const means = this.chases.map((chase) => Math.abs(momentsOf(chase, 1)[0]));
    this.appeals = means.map((mean) => (mean * means.length) / sum(means));
  }

  /** @param {Sheet} sheet @param {number} turns that are left @returns {Moments[]} one for each column */
  columns(sheet, turns) {
    return this.rules.columns.map((_, column) => this.column(column, (name) => sheet[name], turns));
  }

  /** @param {number} column @param {(box: string) => number | undefined} pointsIn @param {number} turns
   * @returns {Moments} */
  column(column, pointsIn, turns) {
    const { rows, layout, columns, joker } = this.rules;
    const { boxes, weight, starts, announce } = columns[column];
    const bound = Boolean(starts || announce);
    const sharing = bound ? boxes.filter(({ name }) => pointsIn(name) === undefined).length : 1;
    const spare = Math.max(turns / sharing - 1, 0);
    const upper = { mean: 0, variance: 0, least: 0, most: 0 };
    let [variance, third, gap, gapVariance, factor, factorVariance] = [0, 0, 0, 0, 1, 0];
    for (const box of boxes) {
      const { face, sign, possible } = rows[box.row];
      const points = pointsIn(box.name);
      const isOpen = points === undefined;
      const [mean, own, ownThird] = isOpen ? this.#box(box, bound, spare) : [sign * points, 0, 0];
      if (face) {
        upper.mean += mean;
        upper.variance += own;
        upper.least += points ?? 0;
        upper.most += points ?? DICE * face;
      } else if (possible[0] === 0) {
        variance += FIGURES * own;
        third += FIGURES_THIRD * ownThird;
      } else variance += SUMS * own;
      if (layout.rows[box.row].difference) [gap, gapVariance] = [gap + mean, gapVariance + own];
      if (box.bit === this.rules.difference.times) [factor, factorVariance] = [mean, own];
      if (box.bit === joker.yam && joker.extra) {
        const yam = Math.max(...possible);
        const won = isOpen ? mean / yam : Number(mean > 0);
        const count = EXTRA_YAMS_A_TURN * (isOpen ? (turns - 1) / 2 : turns);
        const extra = won * joker.extra * count * (joker.extra + (1 - won) * (2 * yam + joker.extra * count));
        [variance, third] = [variance + extra, third + extra * joker.extra];
      }
    }
    variance += FACES * upper.variance + gapVariance * Math.max(factor ** 2 + factorVariance - 1, 0);
    variance += factorVariance * Math.max(gap, 0) ** 2;
    const [bonus, bonusThird] = this.#bonus(upper);
    return [weight ** 2 * (variance + bonus), weight ** 3 * (third + bonusThird)];
  }

  /** @param {{mean: number, variance: number, least: number, most: number}} upper @returns {Moments} */
  #bonus({ mean, variance, least, most }) {
    const { bonus } = this.rules.layout;
    const deviation = Math.sqrt(variance);
    /** @type {Moments} */
    const moments = [0, 0];
    let [paid, unsureBelow] = [0, 0];
    for (const step of bonus ? [bonus, ...bonus.steps] : []) {
      const rise = step.points - paid;
      const z = ((mean - step.threshold + 0.5) / (deviation + 1e-6) + LIFT) / WIDTH;
      const won = least >= step.threshold ? 1 : most < step.threshold ? 0 : normal(z);
      const doubt = won * (1 - won);
      const own =
        rise * (BONUS_OWN * (rise * doubt + 2 * won * unsureBelow) + BONUS_TIED * deviation * doubt);
      moments[0] += own + (step === bonus ? variance * ((1 + bonus.per_point * won) ** 2 - 1) : 0);
      moments[1] += own * rise * (1 - 2 * won);
      [paid, unsureBelow] = [step.points, unsureBelow + rise * (1 - won)];
    }
    return moments;
  }

  /** @param {Rules["boxes"][number]} box @param {boolean} bound @param {number} spare turns */
  #box({ index, row, needs_sec }, bound, spare) {
    const key = `${index} ${spare}`;
    let moments = this.#boxes.get(key);
    if (!moments) {
      const { face, possible } = this.rules.rows[row];
      const isFigure = !face && possible[0] === 0;
      const [a, b] = (isFigure ? FIGURE_TRIES : COUNT_TRIES)[needs_sec ? 2 : Number(bound)];
      const appeal = isFigure ? this.appeals[row] ** APPEAL[Number(bound)] : 1;
      moments = momentsOf(
        (needs_sec ? this.secChases : this.chases)[row],
        1 + Math.exp(a) * appeal * spare ** b,
      );
      this.#boxes.set(key, moments);
    }
    return moments;
  }
}

/** @param {Rules["rows"][number]} row @param {number} throws @returns {Chase} */
function chaseOf({ scores, sign }, throws) {
  const values = [...new Set(scores.map((score) => sign * score))].sort((a, b) => a - b);
  const above = new Float64Array(KEEPS.length);
  const atMost = values.map((value) => {
    scores.forEach((score, thrown) => (above[FIRST_THROW + thrown] = Number(sign * score > value)));
    for (let made = 1; made <= throws; made++) {
      average(above);
      if (made < throws) spreadBest(above);
    }
    return Math.min(Math.max(1 - above[0], 0), 1);
  });
  return { values, atMost };
}

/** The mean, variance and third central moment of the best of so many tries.
 * @param {Chase} chase @param {number} tries */
function momentsOf({ values, atMost }, tries) {
  const chances = atMost.map((chance, at) => chance ** tries - (at && atMost[at - 1] ** tries));
  const mean = sum(chances.map((chance, at) => chance * values[at]));
  return [
    mean,
    ...[2, 3].map((power) => sum(chances.map((chance, at) => chance * (values[at] - mean) ** power))),
  ];
}
