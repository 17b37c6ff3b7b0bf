/** The puzzles that this device keeps: her own worst decisions, until she gets each right. */

import { recall, remember } from "../shared/memory.js";

/** @import { Option } from "../shared/options.js" */
/** @import { Position } from "./positions.js" */

/**
 * @typedef {{id: string, local: boolean, seats: number[]}} Source a finished game, and this device's seats in it
 * @typedef {{id: string, rules: string, name: string, turn: number, position: Position, played: Option}} Puzzle
 * @typedef {{waiting: Source[], noted: string[], puzzles: Puzzle[]}} Deck
 */

/** Each must be reviewed before the first puzzle shows. */
const MOST_WAITING = 3;
const MOST_NOTED = 200;
const MOST_PUZZLES = 30;

/** @returns {Deck} */
export const deck = () => ({ waiting: [], noted: [], puzzles: [], ...recall("puzzles", {}) });

/** Another tab may have changed the deck, so each change reads it afresh. @param {(before: Deck) => Partial<Deck>} change */
const update = (change) => remember("puzzles", { ...deck(), ...change(deck()) });

/** A game gives its puzzles once, however often it is opened. @param {Source} game */
export function noteGame(game) {
  if (deck().noted.includes(game.id)) return;
  update(({ waiting, noted }) => ({
    waiting: [...waiting, game].slice(-MOST_WAITING),
    noted: [...noted, game.id].slice(-MOST_NOTED),
  }));
}

/** @param {string} game @param {Puzzle[]} found */
export function addPuzzles(game, found) {
  if (!deck().waiting.some(({ id }) => id === game)) return;
  update(({ waiting, puzzles }) => ({
    waiting: waiting.filter(({ id }) => id !== game),
    puzzles: [...puzzles, ...found].slice(-MOST_PUZZLES),
  }));
}

/** A solved puzzle goes for good, and a missed one to the back. @param {Puzzle} puzzle @param {boolean} solved */
export function settle(puzzle, solved) {
  update(({ puzzles }) => ({
    puzzles: [...puzzles.filter(({ id }) => id !== puzzle.id), ...(solved ? [] : [puzzle])],
  }));
}
