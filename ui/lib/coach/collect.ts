/** From a game's review to puzzles. */

import type { SeatReview } from "../../solver/types.js";
import type { Kit } from "../kit.ts";
import { addPuzzles, deck, isNew, type Puzzle, stopWaitingFor } from "./deck.ts";
import { decisionsOf, isMistake, type PlayedGame } from "./finished-games.ts";
import { type Habit, habitOf } from "./habits.ts";
import { keepKit } from "./kits.ts";
import { costOf, positionOf } from "./moves.ts";

const PUZZLES_A_SEAT = 3;
/** A closer call teaches nothing that she could see for herself. */
const SMALLEST_COST = 2;

/** The costliest first. */
function puzzlesOf(kit: Kit, game: string, seat: number, review: SeatReview): Puzzle[] {
  return decisionsOf(review)
    .filter((decision) => isMistake(decision) && costOf(decision) >= SMALLEST_COST)
    .sort((one, other) => costOf(other) - costOf(one))
    .map((mistake) => ({
      id: `${game} ${seat} ${mistake.turn}.${mistake.throw}${mistake.announced ?? ""}`,
      rules: kit.layout.fingerprint,
      name: review.name,
      turn: mistake.turn,
      position: positionOf(mistake),
      played: mistake.played,
      habit: habitOf(kit, mistake),
    }));
}

function keep(kit: Kit, found: Puzzle[]) {
  if (found.length) keepKit(kit);
  addPuzzles(found);
}

/** Does nothing unless this device played that game, and has yet to take its puzzles. */
export function collectWorst(kit: Kit, game: string, reviewOf: (seat: number) => SeatReview) {
  for (const seat of deck().waiting.find(({ id }) => id === game)?.seats ?? [])
    keep(kit, puzzlesOf(kit, game, seat, reviewOf(seat)).slice(0, PUZZLES_A_SEAT));
  stopWaitingFor(game);
}

export function collectHabit(kit: Kit, { id, seat }: PlayedGame, review: SeatReview, habit: Habit) {
  const fitting = puzzlesOf(kit, id, seat, review).filter((puzzle) => puzzle.habit === habit);
  keep(kit, fitting.filter(isNew).slice(0, PUZZLES_A_SEAT));
}
