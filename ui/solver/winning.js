/** Playing to win: the chance of a target or of beating rivals. The twin of `yam.solver.winning`. */

import { Refused } from "../engine/rules/errors.js";
import { Endgame, Results } from "./endgame.js";
import { beats, bestOf, curveOf, shareAgainst, sharesOf } from "./finals.js";
import { FORBIDDEN, sum, turnsLeft } from "./rules.js";
import { ADVICE_STATES, MOVE_STATES } from "./solver.js";
import { Spread } from "./spread.js";
import { Turn } from "./turn.js";

/** @import { Curve, Prospect } from "./finals.js" */
/** @import { Write } from "./rules.js" */
/** @import { Solver } from "./solver.js" */
/** @import { Moments } from "./spread.js" */
/** @import { Choice, Option, Position, Sheet } from "./types.js" */

/** @typedef {{boxes: number, room: number, states: number}} Effort see `Endgame` and `Solver.turnOf` */
/** @typedef {{toBeat: Prospect, shares: () => Curve}} Goal */

const EXACT_BOXES = 6;
const ADVICE = { boxes: EXACT_BOXES, room: 300_000, states: ADVICE_STATES };
const MOVE = { boxes: 5, room: 350, states: MOVE_STATES };
const LIGHT = { boxes: 3, room: 2000, states: MOVE_STATES };
const TRUST = 0.6;
const POINT_WORTH = 1e-5;
const MAX_TARGET = 100_000;
const MOST_RIVALS = 11;

const USUAL_LOSS = 0.17;
const LOSS_DOUBT = 0.135;
const LOSS_SCATTER = 0.6;
const EASY_SHARE = 0.12;
const WORST_LOSS = 0.7;

/** What is kept for each solver. */
class Parts {
  /** @type {{key: string, estimator: object, turn: Turn} | null} The queen's latest turn. */
  latest = null;
  /** @type {WeakMap<object, number>} The mean of an empty sheet, by estimator. */
  firstMeans = new WeakMap();

  /** @param {Solver} solver */
  constructor({ rules, pulse }) {
    this.rules = rules;
    this.pulse = pulse;
    this.results = new Results(rules);
    this.spread = new Spread(rules);
  }
}

/** @type {WeakMap<Solver, Parts>} */
const kept = new WeakMap();

/** @param {Solver} solver */
function partsOf(solver) {
  const parts = kept.get(solver) ?? new Parts(solver);
  kept.set(solver, parts);
  return parts;
}

/** The turn of a position that has a `target` or `rivals`, played on chances, and whether they are exact.
 * @param {Solver} solver @param {Position} position */
export function turnToWin(solver, { sheet, target, rivals = [] }) {
  const goal =
    target === undefined || target === null ? beating(solver, rivals, ADVICE) : reaching(target, rivals);
  const { writes, solved } = chancesAfter(solver, sheet, goal, ADVICE, 0);
  const exact = solved && rivals.every((rival) => !turnsLeft(solver.rules.stateOf(rival)));
  return { turn: new Turn(solver.rules).plan(writes, 0), exact };
}

/** The options, best first, each with its chance in a turn of `turnToWin`.
 * @param {Option[]} options @param {Turn} turn @param {Position} position @returns {Option[]} */
export function withChances(options, turn, position) {
  const worths = worthsOf(turn, position);
  /** @param {Option} option */
  const chanceOf = (option) => Math.round(1e6 * Math.min(Math.max(worths[moveOf(option)], 0), 1)) / 1e6;
  return options
    .map((option) => ({ ...option, chance: chanceOf(option) }))
    .sort((a, b) => b.chance - a.chance);
}

/** What the queen plays for against `rivals`. It serves again after each throw.
 * @param {Solver} solver @param {Position} position */
export function queensTurn(solver, { sheet, rivals = [] }) {
  const [parts, key, { estimator }] = [partsOf(solver), JSON.stringify([sheet, rivals]), solver];
  if (parts.latest?.key !== key || parts.latest.estimator !== estimator) {
    const { writes } = chancesAfter(solver, sheet, beating(solver, rivals, MOVE), MOVE, POINT_WORTH);
    parts.latest = { key, estimator, turn: new Turn(solver.rules).plan(writes, 0) };
  }
  return parts.latest.turn;
}

/** Whether `played` gives up points to gain chances, at least half as many as the queen's choice gains.
 * @param {Solver} solver @param {Position} position @param {Choice} played */
export function rightGamble(solver, position, played) {
  if (!position.rivals?.length) return false;
  const worths = worthsOf(queensTurn(solver, position), position);
  const steady = moveOf(solver.turnOf(solver.rules.check(position), ADVICE_STATES).turn.options(position)[0]);
  return (
    moveOf(played) !== steady &&
    2 * worths[moveOf(played)] >= worths[steady] + Math.max(...Object.values(worths))
  );
}

/** Each player's chance between two turns. `lost` is what her mistakes and skips have cost, or null.
 * @param {Solver} solver @param {Sheet[]} sheets @param {(number | null)[]} lost */
export function winningChances(solver, sheets, lost) {
  const [all, first] = [solver.rules.boxes.length, prospectOf(solver, {})];
  const firstVariance = Math.max(first.moments[0], 1);
  const unit = Math.sqrt(firstVariance / all);
  const curves = sheets.map((sheet, player) => {
    const exact = exactFinals(solver, sheet, LIGHT);
    if (exact) return exact;
    const [{ mean, moments }, turns] = [prospectOf(solver, sheet), turnsLeft(solver.rules.stateOf(sheet))];
    const played = all - turns;
    const unknown = lost[player] === null ? firstVariance / all : 0;
    const noise = played * (LOSS_SCATTER * USUAL_LOSS * unit ** 2 + unknown);
    const doubt = (LOSS_DOUBT * unit) ** 2;
    const trust = played && (doubt * played) / (doubt * played ** 2 + noise);
    const known = lost[player];
    const seen = known === null ? first.mean - mean : Math.min(known, (played + 1) * WORST_LOSS * unit);
    const rate = Math.max(USUAL_LOSS * unit + trust * (seen - played * USUAL_LOSS * unit), 0);
    const left = Math.max(turns - EASY_SHARE * all, 0);
    const added = left * LOSS_SCATTER * rate * unit + left ** 2 * doubt * (1 - trust * played);
    return curveOf({ mean: mean - left * rate, moments: [moments[0] + added, moments[1]] });
  });
  return sharesOf(curves).map((share) => Math.min(Math.max(share, 0), 1));
}

/** @param {number} target @param {Sheet[]} rivals @returns {Goal} */
function reaching(target, rivals) {
  if (rivals.length) throw new Refused("options_clash", { choices: ["target", "rivals"] });
  if (!Number.isInteger(target) || Math.abs(target) > MAX_TARGET)
    throw new Refused("bad_number", { key: "target", value: target, low: -MAX_TARGET, high: MAX_TARGET });
  return {
    toBeat: { mean: target - 0.5, moments: [0, 0] },
    shares: () => ({ lowest: target - 1, figures: [0, 1] }),
  };
}

/** @param {Solver} solver @param {Sheet[]} rivals @param {Effort} effort @returns {Goal} */
function beating(solver, rivals, effort) {
  if (!Array.isArray(rivals) || !rivals.every((rival) => rival instanceof Object))
    throw new Refused("bad_rivals");
  if (rivals.length > MOST_RIVALS) throw new Refused("too_many_rivals", { most: MOST_RIVALS });
  for (const rival of rivals) solver.rules.checked(rival);
  const prospects = rivals.map((rival) => prospectOf(solver, rival));
  const each = { ...effort, room: effort.room / rivals.length };
  return {
    toBeat: bestOf(prospects),
    shares: () =>
      shareAgainst(rivals.map((rival, at) => exactFinals(solver, rival, each) ?? curveOf(prospects[at]))),
  };
}

/** @param {Solver} solver @param {Sheet} sheet @param {Effort} effort */
function exactFinals(solver, sheet, { boxes, room }) {
  const state = solver.rules.stateOf(sheet);
  if (!turnsLeft(state)) return { lowest: state.banked - 1, figures: [0, 1] };
  return turnsLeft(state) > boxes ? null : new Endgame(partsOf(solver), state, room).finals(state.banked);
}

/** @param {Solver} solver @param {Sheet} sheet @returns {Prospect} */
function prospectOf(solver, sheet) {
  const { rules, network, estimator } = solver;
  const state = rules.stateOf(sheet);
  const turns = turnsLeft(state);
  if (!turns) return { mean: state.banked, moments: [0, 0] };
  const { spread, firstMeans } = partsOf(solver);
  const byTurn = () => new Turn(rules).plan(estimator.writes(state), 0).expected;
  // One value costs far less than a turn, but the network never learned that of an empty sheet.
  const isEmpty = turns === rules.boxes.length;
  if (isEmpty && !firstMeans.has(estimator)) firstMeans.set(estimator, byTurn());
  const toCome = (isEmpty ? firstMeans.get(estimator) : network?.future(state)) ?? byTurn();
  return { mean: state.banked + toCome, moments: total(spread.columns(sheet, turns)) };
}

/** The chance after each write, plus `pointWorth` for each point that it gains on average.
 * @param {Solver} solver @param {Sheet} sheet @param {Goal} goal @param {Effort} effort @param {number} pointWorth */
function chancesAfter(solver, sheet, goal, effort, pointWorth) {
  const parts = partsOf(solver);
  const state = solver.rules.stateOf(sheet);
  const { turn } = solver.turnOf(state, effort.states);
  const endgame = turnsLeft(state) <= effort.boxes ? new Endgame(parts, state, effort.room) : null;
  const exact = endgame?.root && endgame.chances(state.banked, goal.shares());
  const estimate = estimating(parts, sheet, turnsLeft(state), goal.toBeat);
  const writes = /** @type {Write[]} */ (turn.writes).map(({ box, after }) => {
    const { results, byThrow } = parts.results.boxes[box];
    const chances = exact?.find((write) => write.box === box)?.after;
    const worths = results.map(({ outcome, adds, points }, result) => {
      if (after[outcome] < FORBIDDEN / 2) return FORBIDDEN;
      const mean = state.banked + adds + after[outcome];
      return (
        (chances?.[result] ?? estimate(box, outcome, points, mean)) + pointWorth * (mean - turn.expected)
      );
    });
    return { box, worth: new Float64Array(byThrow).map((result) => worths[result]) };
  });
  return { writes, solved: Boolean(exact) };
}

/** @param {Parts} parts @param {Sheet} sheet @param {number} turns @param {Prospect} toBeat
 * @returns {(box: number, outcome: number, points: number, mean: number) => number} */
function estimating({ rules, spread }, sheet, turns, toBeat) {
  const usual = total(spread.columns(sheet, turns)).map((moment) => moment * (1 - 1 / turns));
  const columns = spread.columns(sheet, turns - 1);
  /** @type {Map<number, Moments>} */
  const known = new Map();
  return (box, outcome, points, mean) => {
    const { name, column } = rules.boxes[box];
    const key = box * 1024 + outcome;
    if (!known.has(key)) {
      const changed = spread.column(column, (other) => (other === name ? points : sheet[other]), turns - 1);
      const moments = total(columns.map((moments, at) => (at === column ? changed : moments)));
      known.set(
        key,
        /** @type {Moments} */ (moments.map((moment, at) => usual[at] + TRUST * (moment - usual[at]))),
      );
    }
    return beats({ mean, moments: /** @type {Moments} */ (known.get(key)) }, toBeat);
  };
}

/** @param {Moments[]} columns @returns {Moments} */
const total = (columns) => [
  sum(columns.map(([variance]) => variance)),
  sum(columns.map(([, third]) => third)),
];

/** @param {Choice} choice */
const moveOf = (choice) =>
  "keep" in choice
    ? [...choice.keep].sort().join("")
    : "write" in choice
      ? choice.write
      : `announce ${choice.announce}`;

/** @param {Turn} turn @param {Position} position */
const worthsOf = (turn, position) =>
  Object.fromEntries(turn.options(position).map((option) => [moveOf(option), option.expected]));
