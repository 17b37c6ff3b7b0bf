/** Why an option is played: what a hold is going for, and what a write does for the bonus. */

import { FACES, THROWS_PER_TURN } from "../engine/rules/dice.js";
import { average, DICE, FIRST_THROW, keepIndex, KEEPS, keepsOf, scatter, throwIndex } from "./multisets.js";
import { sum } from "./rules.js";

/** @import { Rules } from "./rules.js" */
/** @import { Turn } from "./turn.js" */
/** @import { Aim, Option, Position, Reason } from "./types.js" */

/** @typedef {{worth: number, row: number, points: number}} Ending the best write of a throw */

const EXPLAINED_OF_EACH_KIND = 4;
const MOST_AIMS = 3;
/** Of all that a hold stands to gain: a row that brings less is no aim. */
const SMALLEST_SHARE = 0.1;
const NOISE = 1e-5;
const FORBIDDEN = -1e9;
const KEEPS_OF = KEEPS.slice(FIRST_THROW).map(keepsOf);
const THROWS = KEEPS_OF.length;
const YAMS = FACES.map((face) => throwIndex(Array(DICE).fill(face)));

/** @type {WeakMap<Turn, Map<string | null, Plan>>} */
const plans = new WeakMap();

/** The same options, with the writes' reasons, and the aims of the first few holds and announcements.
 * @param {Turn} turn @param {Position} position @param {Option[]} options @returns {Option[]} */
export function explained(turn, position, options) {
  const seen = { keep: 0, announce: 0 };
  return options.map((option) => {
    if ("write" in option) {
      const reason = reasonOf(turn.rules, position, option);
      return reason ? { ...option, reason } : option;
    }
    if (++seen["keep" in option ? "keep" : "announce"] > EXPLAINED_OF_EACH_KIND) return option;
    const plan = planOf(turn, "announce" in option ? option.announce : (position.announced ?? null));
    const aims = plan.aims(
      "keep" in option ? plan.afterKeep(option.keep, position.throws) : plan.afterDice(position),
    );
    return aims.length ? { ...option, aims } : option;
  });
}

/** A review asks again at each throw of a turn. @param {Turn} turn @param {string | null} announced */
function planOf(turn, announced) {
  const { rules } = turn;
  const known = plans.get(turn) ?? new Map();
  plans.set(turn, known);
  if (!known.has(announced)) {
    const worths = [...turn.writeWorths()].filter(([box]) =>
      announced
        ? rules.boxes[box].name === announced
        : !rules.layout.columns[rules.boxes[box].column].announce,
    );
    known.set(announced, new Plan(rules, new Map(worths)));
  }
  return /** @type {Plan} */ (known.get(announced));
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

/** The first of the best, to within noise. @template T @param {T[]} items @param {(item: T) => number} worth */
function firstBest(items, worth) {
  const most = Math.max(...items.map(worth));
  return /** @type {T} */ (items.find((item) => worth(item) >= most - NOISE));
}

/** The best play for the rest of a turn. Its arrays hold the throws that are not sec, then those that are. */
class Plan {
  /** `[throws made][throw]`: the keep, or null to write. @type {(number | null)[][]} */
  #choices = [];

  /** @param {Rules} rules @param {Map<number, Float64Array>} worths */
  constructor(rules, worths) {
    this.rules = rules;
    const boxes = [...worths].map(([index, worth]) => ({ ...rules.boxes[index], worth }));
    /** @type {Ending[]} */
    this.endings = [false, true].flatMap((sec) =>
      KEEPS_OF.map((_, thrown) => {
        const worthOf = (/** @type {(typeof boxes)[number]} */ box) =>
          box.needs_sec && !sec ? FORBIDDEN : box.worth[thrown];
        const box = firstBest(boxes, worthOf);
        return { worth: worthOf(box), row: box.row, points: rules.layout.rows[box.row].scores[thrown] };
      }),
    );
    const yam = rules.layout.rows.findIndex((row) => row.yam);
    // A further Yam goes into another box, but a Yam is what she is after.
    if ((rules.layout.joker || rules.layout.extra_yam) && !boxes.some(({ row }) => row === yam))
      for (const at of YAMS.flatMap((thrown) => [thrown, THROWS + thrown]))
        Object.assign(this.endings[at], { row: yam, points: 1 });
    let worth = this.endings.map((ending) => ending.worth);
    for (let throws = THROWS_PER_TURN - 1; throws > 0; throws--) {
      const [keeps, secKeeps] = [0, THROWS].map((start) => {
        const means = new Float64Array(KEEPS.length);
        means.set(worth.slice(start, start + THROWS), FIRST_THROW);
        average(means);
        return means;
      });
      if (rules.allFive) keeps[0] = secKeeps[0];
      const best = KEEPS_OF.map((offered) => firstBest(offered, (keep) => keeps[keep]));
      this.#choices[throws] = this.endings.map((ending, at) =>
        ending.worth >= keeps[best[at % THROWS]] - NOISE ? null : best[at % THROWS],
      );
      worth = this.endings.map((ending, at) => Math.max(ending.worth, keeps[best[at % THROWS]]));
    }
  }

  /** The chance of each way for the turn to end. @param {number[]} faces @param {number} throws */
  afterKeep(faces, throws) {
    const keeps = new Float64Array(KEEPS.length);
    keeps[keepIndex(faces)] = 1;
    return this.#chances(this.#thrown(keeps), throws + 1);
  }

  /** @param {Position} position */
  afterDice({ dice, throws }) {
    return this.#chances(
      this.endings.map((_, at) => Number(at === throwIndex(dice))),
      throws,
    );
  }

  /** The rows whose endings bring most above the mean of all the endings, the likeliest first.
   * @param {number[]} chances @returns {Aim[]} */
  aims(chances) {
    const mean = sum(this.endings.map(({ worth }, at) => worth * chances[at]));
    const endings = this.endings.map(({ worth, row, points }, at) => {
      const gain = points && worth - mean > NOISE ? chances[at] * (worth - mean) : 0;
      return {
        row,
        gain,
        chance: chances[at],
        adds: this.rules.layout.rows[row].difference === "minus" ? -points : points,
      };
    });
    const rows = this.rules.layout.rows.map((row, at) => {
      const there = endings.filter((ending) => ending.row === at);
      return { ...row, there, gain: sum(there.map(({ gain }) => gain)) };
    });
    const enough = SMALLEST_SHARE * sum(rows.map(({ gain }) => gain));
    const ranked = rows.filter(({ gain }) => gain > enough).sort((a, b) => b.gain - a.gain);
    const aims = ranked.slice(0, MOST_AIMS).map(({ name, face, points: possible, there }) => {
      const isFigure = !face && possible.includes(0);
      const least = isFigure ? 1 : Math.min(...there.filter(({ gain }) => gain).map(({ adds }) => adds));
      const chance = sum(there.filter(({ adds }) => adds >= least).map(({ chance }) => chance));
      return { row: name, points: isFigure ? null : Math.abs(least), chance: Math.round(chance * 1e4) / 1e4 };
    });
    return aims.sort((a, b) => b.chance - a.chance);
  }

  /** @param {number[]} dice @param {number} throws @returns {number[]} */
  #chances(dice, throws) {
    if (throws === THROWS_PER_TURN) return dice;
    const [keeps, choices] = [new Float64Array(KEEPS.length), this.#choices[throws]];
    choices.forEach((keep, at) => keep !== null && (keeps[keep] += dice[at]));
    const later = this.#chances(this.#thrown(keeps), throws + 1);
    return later.map((chance, at) => chance + (choices[at] === null ? dice[at] : 0));
  }

  /** From the chance of each keep, that of each throw. @param {Float64Array} keeps */
  #thrown(keeps) {
    const secKeeps = new Float64Array(KEEPS.length);
    if (this.rules.allFive) [secKeeps[0], keeps[0]] = [keeps[0], 0];
    return [keeps, secKeeps].flatMap((chances) => [...scatter(chances).subarray(FIRST_THROW)]);
  }
}
