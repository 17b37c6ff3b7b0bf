/** Replay a game against the best play, and say where each point came from. */

import { average, keepIndex } from "./multisets.js";
import { Refusal, sum, turnsLeft } from "./rules.js";
import { ADVICE_STATES } from "./solver.js";

/** @import { Solver } from "./solver.js" */
/** @import { Turn } from "./turn.js" */
/** @import { GameRecord, Method, Mistake, Option, Position, Review, SeatReview, Sheet } from "./types.js" */

/** @typedef {{type: "throw", hold: number[], dice: number[]} | {type: "write" | "skip", box: string, points: number}} Play */

const WORST_SHOWN = 5;
const SMALLEST_SHOWN_COST = 0.5;
const NOTABLE_LUCK_SD = 0.5;
/** Of the expected total: whoever lost less than this by her own fault played well. */
const BLAMEWORTHY_SHARE = 0.01;
/** @type {Method[]} */
const ROUGHEST_FIRST = ["columns", "network", "exact"];

/** Review a game that is over, and that was played with the app's dice. Its moves are taken as legal.
 * @param {Solver} solver @param {GameRecord} record @returns {Review} */
export function review(solver, { seats, events }) {
  if (events[0].settings.dice === "real" || events.some(({ type }) => type === "fill"))
    throw new Refusal("review_needs_dice");
  const plays = seats.map((_, seat) => playsOf(events, seat));
  const finished = plays.map(
    (own) => own.filter((play) => "box" in play).length === solver.rules.boxes.length,
  );
  /** @param {number} seat */
  const left = (seat) => events.some((event) => event.type === "leave" && event.seat === seat);
  const ended = seats.length > 0 && finished.every((done, seat) => done || left(seat));
  if (!ended && !events.some(({ type }) => type === "abandon")) throw new Refusal("game_not_over");

  const ledgers = plays.map((own) => new Ledger(solver, own));
  const reviews = ledgers.map((ledger, seat) => ledger.close(seats[seat].name, seats[seat].total));
  const finishers = reviews.filter((_, seat) => finished[seat]);
  for (const seat of finishers) seat.verdict = judge(seat, finishers);
  const method = ROUGHEST_FIRST.find((method) => ledgers.some(({ methods }) => methods.has(method)));
  return { method: method ?? "exact", seats: reviews };
}

/** A loser is in bad faith if she blames the dice, when her own faults cost more than they did.
 * @param {SeatReview} seat @param {SeatReview[]} finishers @returns {SeatReview["verdict"]} */
function judge(seat, finishers) {
  const faults = -(seat.mistakes + seat.skips);
  const toBeat = finishers.length > 1 ? Math.max(...finishers.map(({ total }) => total)) : seat.expected;
  if (seat.total < toBeat && faults > Math.max(-seat.luck, BLAMEWORTHY_SHARE * Math.abs(seat.expected)))
    return "bad_faith";
  if (Math.abs(seat.luck) > NOTABLE_LUCK_SD * seat.luck_sd) return seat.luck > 0 ? "lucky" : "unlucky";
  return "ordinary";
}

/** What changed a sheet. A moved write is judged where it ended, and a passed turn costs nothing.
 * @param {GameRecord["events"]} events @param {number} seat */
function playsOf(events, seat) {
  /** @type {Play[]} */
  const plays = [];
  let lastWrite = 0;
  for (const event of events.filter((event) => event.seat === seat)) {
    if (event.type === "move") plays[lastWrite] = { ...event, type: "write" };
    else if (event.type === "write") lastWrite = plays.push(event) - 1;
    else if (event.type === "throw" || (event.type === "skip" && event.box)) plays.push(event);
  }
  return plays;
}

/** @param {Mistake} mistake */
const costOf = ({ better, played }) => better.expected - played.expected;

/** One seat's expected final total as it moves. Each change is put down to exactly one cause. */
class Ledger {
  /** @type {Set<Method>} */
  methods = new Set();
  /** @type {Required<Position>} */
  position = { sheet: {}, dice: [], throws: 0, sec: false };
  /** @type {Mistake[]} */
  decisions = [];
  skips = 0;
  drift = 0;
  luckVariance = 0;

  /** @param {Solver} solver @param {Play[]} plays */
  constructor(solver, plays) {
    this.solver = solver;
    this.turn = this.#turnOf(solver.rules.stateOf({}));
    this.estimate = this.turn.expected;
    this.curve = [this.estimate];
    for (const play of plays) {
      if (play.type === "throw") {
        this.#throw(play.hold, play.dice);
        continue;
      }
      if (play.type === "write") this.#decide((option) => "write" in option && option.write === play.box);
      else this.#strike(play.box, play.points);
      this.#endTurn({ ...this.position.sheet, [play.box]: play.points });
    }
  }

  /** @param {string} name @param {number} total @returns {SeatReview} */
  close(name, total) {
    const rough = [...this.methods].some((method) => method !== "exact");
    // Binary fractions add up with no rounding. Luck is all the rest. Adding 0 leaves no −0 to be shown.
    const parts = [
      this.curve[0],
      -sum(this.decisions.map(costOf)),
      this.skips,
      total - this.estimate,
      rough ? this.drift : 0,
    ];
    const rounded = parts.map((part) => Math.round(part * 1024) / 1024 + 0);
    const [expected, mistakes, skips, unplayed, approximation] = rounded;
    const shown = this.decisions.filter((decision) => costOf(decision) >= SMALLEST_SHOWN_COST);
    return {
      name,
      total,
      expected,
      luck: total - sum(rounded),
      mistakes,
      skips,
      unplayed,
      approximation,
      luck_sd: Math.sqrt(this.luckVariance),
      curve: this.curve.map((value) => Math.round(value * 100) / 100),
      worst: shown.sort((a, b) => costOf(b) - costOf(a)).slice(0, WORST_SHOWN),
      verdict: "left",
    };
  }

  /** @param {number[]} hold @param {number[]} dice */
  #throw(hold, dice) {
    const before = this.position;
    const kept = keepIndex(hold.map((at) => before.dice[at]));
    if (before.throws) this.#decide((option) => "keep" in option && keepIndex(option.keep) === kept);
    const position = { sheet: before.sheet, dice, throws: before.throws + 1, sec: !hold.length };
    position.sec = this.solver.rules.isSec(position);
    const outcomes = this.turn.outcomes(position.throws, position.sec);
    const squares = outcomes.map((outcome) => (outcome - this.estimate) ** 2);
    average(squares);
    this.luckVariance += squares[kept];
    this.estimate = outcomes[keepIndex(dice)];
    this.position = position;
  }

  /** @param {(option: Option) => boolean} isPlayed */
  #decide(isPlayed) {
    const { sheet, dice, throws, sec } = this.position;
    const options = this.turn.options(this.position);
    const played = /** @type {Option} */ (options.find(isPlayed));
    this.decisions.push({
      turn: this.curve.length,
      sheet,
      dice,
      throw: throws,
      sec,
      played,
      better: options[0],
    });
    this.estimate = played.expected;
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
  }

  /** @param {Parameters<Solver["turnOf"]>[0]} state @returns {Turn} */
  #turnOf(state) {
    const { turn, method } = this.solver.turnOf(state, ADVICE_STATES);
    this.methods.add(method);
    return turn;
  }
}
