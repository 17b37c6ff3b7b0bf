/** The bots. A weaker bot holds the right dice for the wrong aims. */

import { Refused } from "../engine/rules/errors.js";
import { playTurn, seededDice } from "./playing.js";
import { FORBIDDEN, turnsLeft } from "./rules.js";
import { MOVE_STATES } from "./solver.js";
import { Turn } from "./turn.js";
import { queensTurn } from "./winning.js";

/** @import { State } from "./rules.js" */
/** @import { Solver } from "./solver.js" */
/** @import { Choice, Position, Seed, Sheet } from "./types.js" */

/** The share of its turns on which a bot has each failing, as in `bots.py`. */
const LAPSES = new Map([
  ["novice", { bonus: 0.8, greed: 0.85, sec: 0.7, yam: 0.62 }],
  ["regular", { bonus: 0.25, greed: 0.2, sec: 0.25, yam: 0.27 }],
  ["expert", { bonus: 0.06, greed: 0.05, sec: 0.06, yam: 0.07 }],
]);
const BEST_LEVEL = "queen";

const WARM_ENDGAME_BOXES = 6;

const GREEDY_FORESIGHT = 0.25;
const USUAL_COUNT = 3;
const SEC_OVERSIGHT = 15;
const YAM_THRILL = 100;
const YAM_REGRET = 5;

/** @type {WeakMap<Solver, {key: string, estimator: object, turn: Turn}>} The latest turn, which serves for its other throws. */
const plans = new WeakMap();

/** Give a seat the same seed all game, so that each turn has one plan. The queen plays to beat `rivals`.
 * @param {Solver} solver @param {Position} position @param {string} level @param {Seed} seed
 * @returns {Choice} */
export function choose(solver, position, level, seed) {
  const lapses = LAPSES.get(level);
  if (!lapses && level !== BEST_LEVEL)
    throw new Refused("bad_choice", { key: "level", value: level, choices: [...LAPSES.keys(), BEST_LEVEL] });
  const state = solver.rules.check(position);
  if (!lapses && position.rivals?.length) return choiceOf(queensTurn(solver, position).options(position)[0]);
  const key = JSON.stringify([state, level, String(seed)]);
  let plan = plans.get(solver);
  const { estimator } = solver;
  if (plan?.key !== key || plan.estimator !== estimator) {
    const turn = lapses ? believedTurn(solver, state, lapses, seed) : solver.turnOf(state, MOVE_STATES).turn;
    plans.set(solver, (plan = { key, estimator, turn }));
  }
  return choiceOf(plan.turn.options(position)[0]);
}

/** @param {Choice} best @returns {Choice} */
function choiceOf(best) {
  if ("announce" in best) return { announce: best.announce };
  return "keep" in best ? { keep: best.keep } : { write: best.write, points: best.points };
}

/** Play a first turn and an endgame for nothing, which builds the tables and has the loops compiled.
 * @param {Solver} solver */
export function warm(solver) {
  const { rules } = solver;
  /** @type {Sheet} */
  const late = {};
  for (let left = rules.boxes.length; left > WARM_ENDGAME_BOXES; left--) {
    const [box] = rules.nextBoxes(rules.stateOf(late));
    late[box.name] = rules.rows[box.row].possible[0];
  }
  for (const sheet of [{}, late])
    for (const level of [...LAPSES.keys(), BEST_LEVEL])
      playTurn(sheet, seededDice(1), (position) => choose(solver, position, level, 0));
  /** @param {Sheet} sheet */
  const contested = (sheet) =>
    playTurn(sheet, seededDice(1), (position) =>
      choose(solver, { ...position, rivals: [sheet, sheet] }, BEST_LEVEL, 0),
    );
  if (rules.boxes.length > 1) contested(contested({}));
  for (let sheet = late; turnsLeft(rules.stateOf(sheet));) sheet = contested(sheet);
}

/** @param {Solver} solver @param {State} state
 * @param {Record<"bonus" | "greed" | "sec" | "yam", number>} lapses @param {Seed} seed */
function believedTurn({ rules, estimator }, state, lapses, seed) {
  const [bonus, greed, sec, yam] = draws(seed, turnsLeft(state));
  const writes = estimator.changes(state).map(({ box, after }) => {
    const { needs_sec, announce } = rules.boxes[box];
    const row = rules.rows[rules.boxes[box].row];
    const believed = after.map((change, outcome) => {
      if (change < FORBIDDEN / 2) return change;
      if (row.face && bonus < lapses.bonus) change = after[USUAL_COUNT];
      if (change < 0 && greed < lapses.greed) change *= GREEDY_FORESIGHT;
      if ((needs_sec || announce) && sec < lapses.sec) change -= SEC_OVERSIGHT;
      if (row.yam && yam < lapses.yam) change += outcome ? YAM_THRILL : -YAM_REGRET;
      return change;
    });
    return { box, after: believed };
  });
  return new Turn(rules).plan(writes, 0);
}

/** Four numbers between 0 and 1, the quarters of a SplitMix64 hash.
 * @param {Seed} seed @param {number} turns */
function draws(seed, turns) {
  let mixed = BigInt.asUintN(64, BigInt(seed) + BigInt(turns) * 0x9e3779b97f4a7c15n);
  mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 30n)) * 0xbf58476d1ce4e5b9n);
  mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
  mixed ^= mixed >> 31n;
  return [0n, 16n, 32n, 48n].map((shift) => Number((mixed >> shift) & 0xffffn) / 0x10000);
}
