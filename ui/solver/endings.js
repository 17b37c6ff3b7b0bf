/** How a turn may end after each move. Every ending is measured alike, so any two moves can be compared. */

import { FACES, THROWS_PER_TURN } from "../engine/rules/dice.js";
import { average, DICE, FIRST_THROW, keepIndex, KEEPS, keepsOf, scatter, throwIndex } from "./multisets.js";
import { FORBIDDEN } from "./rules.js";

/** @import { Rules } from "./rules.js" */
/** @import { Turn } from "./turn.js" */
/** @import { Choice, Ending, Position } from "./types.js" */

/** @typedef {Omit<Ending, "chance">} Outcome */

const NOISE = 1e-5;
const KEEPS_OF = KEEPS.slice(FIRST_THROW).map(keepsOf);
const THROWS = KEEPS_OF.length;
const YAMS = FACES.map((face) => throwIndex(Array(DICE).fill(face)));

export class Endings {
  /** For each box that may be written, `[throw]`: what writing it does. @type {Map<string, Outcome[]>} */
  #writes = new Map();
  /** By the box announced. @type {Map<string | null, Plan>} */
  #plans = new Map();

  /** @param {Turn} turn @param {Position} position */
  constructor(turn, position) {
    const { rules } = turn;
    const { joker, extra_yam, rows } = rules.layout;
    const worths = turn.writeWorths();
    const yamIsWritten = rules.boxes.some(({ row, name }) => rows[row].yam && name in position.sheet);
    const furtherYams = (joker || extra_yam) && yamIsWritten ? YAMS : [];
    for (const [index, worth] of worths) {
      const { name, row } = rules.boxes[index];
      const outcomes = rows[row].scores.map((points, thrown) => ({
        box: name,
        points,
        gain: turn.banked + worth[thrown] - turn.expected,
        ...(furtherYams.includes(thrown) && { furtherYam: true }),
      }));
      this.#writes.set(name, outcomes);
    }
    this.rules = rules;
    this.position = position;
  }

  /** For each box that may be written, the gain of each score, the lowest score first. */
  scales() {
    const scales = [...this.#writes].map(([box, outcomes]) => {
      const usual = outcomes.filter(({ furtherYam }) => !furtherYam);
      const gains = new Map(usual.map(({ points, gain }) => [points, gain]));
      const steps = [...gains].map(([points, gain]) => ({ points, gain }));
      return /** @type {const} */ ([box, steps.sort((one, other) => one.points - other.points)]);
    });
    return Object.fromEntries(scales);
  }

  /** Each way for the turn to end after this move, if the rest of it is played at best.
   * @param {Choice} move @returns {Ending[]} */
  after(move) {
    const { dice, throws, announced = null } = this.position;
    if ("write" in move) {
      const outcome = /** @type {Outcome[]} */ (this.#writes.get(move.write))[throwIndex(dice)];
      return [{ ...outcome, points: move.points, chance: 1 }];
    }
    const plan = this.#planFor("announce" in move ? move.announce : announced);
    const chances = "keep" in move ? plan.afterKeep(move.keep, throws) : plan.afterDice(dice, throws);
    /** @type {Map<string, Ending>} */
    const endings = new Map();
    plan.outcomes.forEach((outcome, at) => {
      if (!chances[at]) return;
      const key = `${outcome.box} ${outcome.points} ${outcome.gain}`;
      endings.set(key, { ...outcome, chance: chances[at] + (endings.get(key)?.chance ?? 0) });
    });
    return [...endings.values()];
  }

  /** @param {string | null} announced */
  #planFor(announced) {
    const isAllowed = (/** @type {string} */ box) =>
      announced ? box === announced : !this.rules.box(box).announce;
    const writes = [...this.#writes].filter(([box]) => isAllowed(box));
    const plan = this.#plans.get(announced) ?? new Plan(this.rules, new Map(writes), Boolean(announced));
    this.#plans.set(announced, plan);
    return plan;
  }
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

  /** @param {Rules} rules @param {Map<string, Outcome[]>} writes @param {boolean} isAnnounced */
  constructor(rules, writes, isAnnounced) {
    this.rules = rules;
    /** The best write of each throw. @type {Outcome[]} */
    this.outcomes = [false, true].flatMap((sec) => {
      const allowed = [...writes].filter(([box]) => sec || isAnnounced || !rules.box(box).needs_sec);
      const unplayable = { box: "", points: 0, gain: FORBIDDEN };
      return KEEPS_OF.map((_, thrown) =>
        firstBest([...allowed.map(([, outcomes]) => outcomes[thrown]), unplayable], ({ gain }) => gain),
      );
    });
    let worth = this.outcomes.map(({ gain }) => gain);
    for (let throws = THROWS_PER_TURN - 1; throws > 0; throws--) {
      const [keeps, secKeeps] = [0, THROWS].map((start) => {
        const means = new Float64Array(KEEPS.length);
        means.set(worth.slice(start, start + THROWS), FIRST_THROW);
        average(means);
        return means;
      });
      if (rules.allFive) keeps[0] = secKeeps[0];
      const best = KEEPS_OF.map((offered) => firstBest(offered, (keep) => keeps[keep]));
      this.#choices[throws] = this.outcomes.map(({ gain }, at) =>
        gain >= keeps[best[at % THROWS]] - NOISE ? null : best[at % THROWS],
      );
      worth = this.outcomes.map(({ gain }, at) => Math.max(gain, keeps[best[at % THROWS]]));
    }
  }

  /** The chance of each outcome. @param {number[]} faces @param {number} throws */
  afterKeep(faces, throws) {
    const keeps = new Float64Array(KEEPS.length);
    keeps[keepIndex(faces)] = 1;
    return this.#chances(this.#thrown(keeps), throws + 1);
  }

  /** @param {readonly number[]} dice @param {number} throws */
  afterDice(dice, throws) {
    const certain = this.outcomes.map((_, at) => Number(at === throwIndex(dice)));
    return this.#chances(certain, throws);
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
