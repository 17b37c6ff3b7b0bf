/** Replay a game against the best play, and say where each point came from. */

import { Refused } from "../engine/rules/errors.js";
import { Ledger } from "./ledger.js";
import { winningChances } from "./winning.js";

/** @import { Play } from "./ledger.js" */
/** @import { Solver } from "./solver.js" */
/** @import { GameRecord, Position, Review, SeatReview } from "./types.js" */

const NOTABLE_LUCK_SD = 0.5;
/** Of the expected total: whoever lost less than this by her own fault played well. */
const BLAMEWORTHY_SHARE = 0.01;

/** Follows a rival's sheet, and judges nothing. */
class Onlooker {
  /** @type {Position} */
  position = { sheet: {}, dice: [], throws: 1, sec: true };

  /** @param {Solver} solver */
  constructor({ rules }) {
    this.rules = rules;
  }

  /** As a first throw, her dice may go in any box that a later throw could take. @param {Play} play */
  enter(play) {
    const { position } = this;
    if (play.type === "throw") position.dice = play.dice;
    else if (play.type === "skip") position.sheet = { ...position.sheet, [play.box]: play.points };
    else if (play.type === "write") position.sheet = this.rules.judged(position).write(play.box).sheet.toObject();
  }
}

/** @param {GameRecord["events"]} events @param {string} type @param {number} seat */
const did = (events, type, seat) => events.some((event) => event.type === type && event.seat === seat);

/** Who has finished, and whether the game was played out. Refuses one that cannot be reviewed.
 * @param {Solver} solver @param {GameRecord} record */
function endOf(solver, { seats, events }) {
  if (events[0].settings.dice === "real" || events.some(({ type }) => type === "fill"))
    throw new Refused("review_needs_dice");
  const turns = playsOf(events).filter(({ type }) => type === "write" || type === "skip");
  const finished = seats.map(
    (_, seat) => turns.filter((play) => play.seat === seat).length === solver.rules.boxes.length,
  );
  const ended = seats.length > 0 && finished.every((done, seat) => done || did(events, "leave", seat));
  if (!ended && !events.some(({ type }) => type === "abandon")) throw new Refused("game_not_over");
  return { finished, ended };
}

/** @param {Solver} solver */
function newLedger(solver) {
  const ledger = new Ledger(solver);
  // The sum of the columns would blame the best play for dozens of points.
  if (ledger.methods.has("columns")) throw new Refused("rules_not_learnt");
  return ledger;
}

/** Whoever left is no rival from her last move on.
 * @param {GameRecord["events"]} events @param {(Ledger | Onlooker)[]} followers one for each seat */
function replay(events, followers) {
  const plays = playsOf(events);
  const exits = followers.map((_, seat) =>
    did(events, "leave", seat) ? plays.map((play) => play.seat).lastIndexOf(seat) : Infinity,
  );
  plays.forEach((play, at) => {
    const rivals = followers.filter((_, seat) => seat !== play.seat && at < exits[seat]);
    followers[play.seat].enter(
      play,
      rivals.map(({ position }) => position.sheet),
    );
  });
}

/** One seat's part of `review`, with no rank, verdict or chances.
 * @param {Solver} solver @param {GameRecord} record @param {number} seat @returns {SeatReview} */
export function reviewSeat(solver, record, seat) {
  const { seats, events } = record;
  if (!seats[seat]) throw new Refused("game_not_found");
  endOf(solver, record);
  const ledger = newLedger(solver);
  replay(
    events,
    seats.map((_, other) => (other === seat ? ledger : new Onlooker(solver))),
  );
  return ledger.close(seats[seat].name, seats[seat].total, did(events, "hint", seat));
}

/** Review a game that is over, and that was played with the app's dice. Its moves are taken as legal.
 * @param {Solver} solver @param {GameRecord} record @returns {Review} */
export function review(solver, record) {
  const { seats, events } = record;
  const { finished, ended } = endOf(solver, record);
  const ledgers = seats.map(() => newLedger(solver));
  replay(events, ledgers);
  const reviews = seats.map(({ name, total }, seat) =>
    ledgers[seat].close(name, total, did(events, "hint", seat)),
  );
  if (seats.length > 1 && ended && finished.includes(true))
    chancesOf(solver, ledgers).forEach((curve, seat) => (reviews[seat].chances = curve));
  const finishers = reviews.filter((_, seat) => finished[seat]);
  for (const seat of finishers) {
    seat.verdict = judge(seat, finishers);
    if (ended) seat.rank = 1 + finishers.filter(({ total }) => total > seat.total).length;
  }
  const isEstimated = ledgers.some(({ methods }) => methods.has("network"));
  return { method: isEstimated ? "network" : "exact", seats: reviews };
}

/** Each seat's chance of winning, with everyone at the same turn. Whoever has left has none.
 * @param {Solver} solver @param {Ledger[]} ledgers */
function chancesOf(solver, ledgers) {
  const length = Math.max(...ledgers.map(({ standings }) => standings.length));
  const rounds = Array.from({ length }, (_, turn) => {
    const present = ledgers.filter(({ standings }) => turn < standings.length);
    const then = present.map(({ standings }) => standings[turn]);
    const chances = winningChances(
      solver,
      then.map(({ sheet }) => sheet),
      then.map(({ lost }) => lost),
    );
    return ledgers.map((ledger) => Math.round(1e4 * (chances[present.indexOf(ledger)] ?? 0)) / 1e4);
  });
  return ledgers.map((_, seat) => rounds.map((chances) => chances[seat]));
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

/** What changed the sheets. A moved write is judged where it ended, and a passed turn costs nothing.
 * @param {GameRecord["events"]} events */
function playsOf(events) {
  /** @type {Play[]} */
  const plays = [];
  /** @type {number[]} */
  const lastWrites = [];
  for (const event of events) {
    if (event.type === "move") plays[lastWrites[event.seat]] = { ...event, type: "write" };
    else if (event.type === "write") lastWrites[event.seat] = plays.push(event) - 1;
    else if (["throw", "announce"].includes(event.type) || (event.type === "skip" && event.box))
      plays.push(event);
  }
  return plays;
}
