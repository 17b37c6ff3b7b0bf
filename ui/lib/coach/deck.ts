/** The puzzles that this device keeps: her own worst decisions, until she gets each right. */

import type { Option } from "../../solver/types.js";
import { recall, remember } from "../memory.ts";
import type { Habit } from "./habits.ts";
import type { Position } from "./moves.ts";

/** A finished game, and this device's seats in it. */
export interface Source {
  id: string;
  local: boolean;
  seats: number[];
}

export interface Puzzle {
  id: string;
  /** A fingerprint. */
  rules: string;
  name: string;
  turn: number;
  position: Position;
  played: Option;
  habit?: Habit;
}

interface Deck {
  /** Games whose puzzles are yet to be found. */
  waiting: Source[];
  noted: string[];
  puzzles: Puzzle[];
  solved: string[];
}

/** Each must be reviewed before the first puzzle shows. */
const MOST_WAITING = 3;
const MOST_NOTED = 200;
const MOST_PUZZLES = 30;
const MOST_SOLVED = 500;

export const deck = (): Deck => ({
  waiting: [],
  noted: [],
  puzzles: [],
  solved: [],
  ...recall("puzzles", {}),
});

/** Another tab may have changed the deck, so each change reads it afresh. */
function update(change: (before: Deck) => Partial<Deck>) {
  const before = deck();
  remember("puzzles", { ...before, ...change(before) });
}

/** A game gives its puzzles once, however often it is opened. */
export function noteGame(game: Source) {
  if (deck().noted.includes(game.id)) return;
  update(({ waiting, noted }) => ({
    waiting: [...waiting, game].slice(-MOST_WAITING),
    noted: [...noted, game.id].slice(-MOST_NOTED),
  }));
}

export function stopWaitingFor(game: string) {
  update(({ waiting }) => ({ waiting: waiting.filter(({ id }) => id !== game) }));
}

export function isNew({ id }: Puzzle) {
  const { puzzles, solved } = deck();
  return !solved.includes(id) && !puzzles.some((other) => other.id === id);
}

export function addPuzzles(found: Puzzle[]) {
  update(({ puzzles }) => ({ puzzles: [...puzzles, ...found.filter(isNew)].slice(-MOST_PUZZLES) }));
}

/** A solved puzzle goes for good, and a missed one to the back. */
export function settle(puzzle: Puzzle, isSolved: boolean) {
  update(({ puzzles, solved }) => {
    const others = puzzles.filter(({ id }) => id !== puzzle.id);
    if (!isSolved) return { puzzles: [...others, puzzle] };
    return { puzzles: others, solved: [...solved, puzzle.id].slice(-MOST_SOLVED) };
  });
}
