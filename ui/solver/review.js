/** Replay a game against the best play, and say where each point came from. */

import { Refused } from "../engine/rules/errors.js";
import { Ledger } from "./ledger.js";
import { winningChances } from "./winning.js";

/** @import { Play } from "./ledger.js" */
/** @import { Solver } from "./solver.js" */
/** @import { GameRecord, Method, Review, SeatReview } from "./types.js" */

const NOTABLE_LUCK_SD = 0.5;
/** Of the expected total: whoever lost less than this by her own fault played well. */
const BLAMEWORTHY_SHARE = 0.01;
/** @type {Method[]} */
const ROUGHEST_FIRST = ["columns", "network", "exact"];

/** Review a game that is over, and that was played with the app's dice. Its moves are taken as legal.
 * @param {Solver} solver @param {GameRecord} record @returns {Review} */
export function review(solver, { seats, events }) {
  if (events[0].settings.dice === "real" || events.some(({ type }) => type === "fill"))
    throw new Refused("review_needs_dice");
  const plays = playsOf(events);
  const turns = plays.filter(({ type }) => type === "write" || type === "skip");
  const finished = seats.map(
    (_, seat) => turns.filter((play) => play.seat === seat).length === solver.rules.boxes.length,
  );
  /** @param {string} type @param {number} seat */
  const did = (type, seat) => events.some((event) => event.type === type && event.seat === seat);
  const ended = seats.length > 0 && finished.every((done, seat) => done || did("leave", seat));
  if (!ended && !events.some(({ type }) => type === "abandon")) throw new Refused("game_not_over");

  const ledgers = seats.map(() => new Ledger(solver));
  // Whoever left is no rival from her last move on.
  const exits = seats.map((_, seat) =>
    did("leave", seat) ? plays.map((play) => play.seat).lastIndexOf(seat) : Infinity,
  );
  plays.forEach((play, at) => {
    const rivals = ledgers.filter((_, seat) => seat !== play.seat && at < exits[seat]);
    ledgers[play.seat].enter(
      play,
      rivals.map(({ position }) => position.sheet),
    );
  });
  const reviews = seats.map(({ name, total }, seat) => ledgers[seat].close(name, total, did("hint", seat)));
  if (seats.length > 1 && ended && finished.includes(true))
    chancesOf(solver, ledgers).forEach((curve, seat) => (reviews[seat].chances = curve));
  const finishers = reviews.filter((_, seat) => finished[seat]);
  for (const seat of finishers) {
    seat.verdict = judge(seat, finishers);
    if (ended) seat.rank = 1 + finishers.filter(({ total }) => total > seat.total).length;
  }
  const method = ROUGHEST_FIRST.find((method) => ledgers.some(({ methods }) => methods.has(method)));
  return { method: method ?? "exact", seats: reviews };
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
