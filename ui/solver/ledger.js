/** One seat's accounts: where each point of her expected total came from, or went. */

import { gradeOf, kindOf, MISTAKE_KINDS } from "./grades.js";
import { average, keepIndex } from "./multisets.js";
import { withReasons } from "./reasons.js";
import { sum, turnsLeft } from "./rules.js";
import { ADVICE_STATES } from "./solver.js";
import { rightGamble } from "./winning.js";

/** @import { Solver } from "./solver.js" */
/** @import { Turn } from "./turn.js" */
/** @import { Decision, Method, Option, Position, SeatReview, Sheet } from "./types.js" */

/** @typedef {{seat: number} & ({type: "throw", hold: number[], dice: number[]} | {type: "write" | "skip", box: string, points: number} | {type: "announce", box: string})} Play */

const WORST_SHOWN = 5;
const SMALLEST_SHOWN_COST = 0.5;
/** Any less is the noise of the sums. */
const SMALLEST_COST = 0.001;

/** @param {Decision} decision */
const costOf = ({ better, played }) => better.expected - played.expected;

/** Binary fractions add up with no rounding. Adding 0 leaves no −0 to be shown. @param {number} points */
const grained = (points) => Math.round(points * 1024) / 1024 + 0;

/** Whole sheets would double the size, so each decision has what was `written` since the one before.
 * @param {Decision} decision @param {number} at @param {Decision[]} all */
function packed({ sheet, ...rest }, at, all) {
  const written = Object.entries(sheet).filter(([box, points]) => all[at - 1]?.sheet[box] !== points);
  return { ...rest, written: Object.fromEntries(written) };
}

/** One seat's expected final total as it moves. Each change is put down to exactly one cause. */
export class Ledger {
  /** @type {Set<Method>} */
  methods = new Set();
  /** @type {Position} */
  position = { sheet: {}, dice: [], throws: 0, sec: false };
  /** @type {Decision[]} */
  decisions = [];
  /** @type {Sheet[]} */
  rivals = [];
  /** Her sheet and the points that she had lost, at the start and after each turn. */
  standings = [{ sheet: /** @type {Sheet} */ ({}), lost: 0 }];
  choices = 0;
  skips = 0;
  luck = 0;
  drift = 0;
  luckVariance = 0;

  /** @param {Solver} solver */
  constructor(solver) {
    this.solver = solver;
    this.turn = this.#turnOf(solver.rules.stateOf({}));
    this.estimate = this.turn.expected;
    this.curve = [this.estimate];
  }

  /** @param {Play} play @param {Sheet[]} rivals */
  enter(play, rivals) {
    this.rivals = rivals;
    if (play.type === "throw") return this.#throw(play.hold, play.dice);
    const { position } = this;
    if (play.type === "announce") {
      this.#decide((option) => "announce" in option && option.announce === play.box);
      this.position = { ...position, announced: play.box };
    } else if (play.type === "write") {
      this.#decide((option) => "write" in option && option.write === play.box);
      this.#endTurn(this.solver.rules.judged(position).write(play.box).sheet.toObject());
    } else {
      this.#strike(play.box, play.points);
      this.#endTurn({ ...position.sheet, [play.box]: play.points });
    }
  }

  /** @param {string} name @param {number} total @param {boolean} hinted @returns {SeatReview} */
  close(name, total, hinted) {
    const { decisions, choices } = this;
    const rough = [...this.methods].some((method) => method !== "exact");
    const lostTo = (/** @type {string} */ kind) =>
      sum(decisions.filter((each) => each.kind === kind).map(costOf));
    const kinds = Object.fromEntries(MISTAKE_KINDS.map((kind) => [kind, grained(-lostTo(kind))]));
    const parts = {
      expected: grained(this.curve[0]),
      mistakes: sum(Object.values(kinds)),
      skips: grained(this.skips),
      unplayed: grained(total - this.estimate),
      approximation: grained(rough ? this.drift : 0),
    };
    const faults = decisions.filter((each) => each.kind !== "gamble" && costOf(each) >= SMALLEST_SHOWN_COST);
    const lost = Math.abs(parts.mistakes) / choices;
    const grade = gradeOf(lost, parts.expected, this.solver.rules);
    return {
      name,
      total,
      ...parts,
      luck: total - sum(Object.values(parts)),
      luck_sd: Math.sqrt(this.luckVariance),
      curve: this.curve.map((value) => Math.round(value * 100) / 100),
      worst: faults.sort((a, b) => costOf(b) - costOf(a)).slice(0, WORST_SHOWN),
      verdict: "left",
      hinted,
      decisions: decisions.map(packed),
      kinds,
      ...(choices > 0 && { lost_per_decision: lost, grade }),
    };
  }

  /** @param {number[]} hold @param {number[]} dice */
  #throw(hold, dice) {
    const before = this.position;
    const kept = keepIndex(hold.map((at) => before.dice[at]));
    if (before.throws) this.#decide((option) => "keep" in option && keepIndex(option.keep) === kept);
    const position = { ...before, dice, throws: before.throws + 1, sec: !hold.length };
    position.sec = this.solver.rules.isSec(position);
    const outcomes = this.turn.outcomes(position.throws, position.sec, position.announced);
    const squares = outcomes.map((outcome) => (outcome - this.estimate) ** 2);
    average(squares);
    this.luckVariance += squares[kept];
    this.luck = outcomes[keepIndex(dice)] - this.estimate;
    this.estimate = outcomes[keepIndex(dice)];
    this.position = position;
  }

  /** @param {(option: Option) => boolean} isPlayed */
  #decide(isPlayed) {
    const { position, turn, luck } = this;
    const { sheet, dice, throws, sec, announced } = position;
    const options = turn.options(position);
    const chosen = /** @type {Option} */ (options.find(isPlayed));
    const isBest = options[0].expected - chosen.expected < SMALLEST_COST;
    const [played, better = played] = withReasons(turn.rules, position, isBest ? [chosen] : [chosen, options[0]]);
    const isGamble = !isBest && rightGamble(this.solver, { ...position, rivals: this.rivals }, played);
    this.decisions.push({
      ...{ turn: this.curve.length, sheet, dice, throw: throws, sec: Boolean(sec), played, better, luck },
      ...(!isBest && { kind: isGamble ? "gamble" : kindOf(played, better, this.solver.rules) }),
      ...(announced && { announced }),
    });
    this.choices += Number(options.length > 1);
    [this.estimate, this.luck] = [played.expected, 0];
  }

  /** @param {string} box @param {number} points */
  #strike(box, points) {
    const struck = this.turn.struck(box, points);
    this.skips += struck - this.estimate;
    this.estimate = struck;
  }

  /** @param {Sheet} sheet */
  #endTurn(sheet) {
    const state = this.solver.rules.stateOf(sheet);
    const estimate = turnsLeft(state) ? (this.turn = this.#turnOf(state)).expected : state.banked;
    this.position = { sheet, dice: [], throws: 0, sec: false };
    this.drift += estimate - this.estimate;
    this.estimate = estimate;
    this.curve.push(estimate);
    this.standings.push({ sheet, lost: sum(this.decisions.map(costOf)) - this.skips });
  }

  /** @param {Parameters<Solver["turnOf"]>[0]} state @returns {Turn} */
  #turnOf(state) {
    const { turn, method } = this.solver.turnOf(state, ADVICE_STATES);
    this.methods.add(method);
    return turn;
  }
}
