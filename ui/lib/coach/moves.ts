/** Moves and positions, as the coach's pages pass them around. */

import type { AnalysedOption, Option, Sheet } from "../../solver/types.js";

export type Move = { keep: number[] } | { write: string } | { announce: string };

/** A position as a decision, a puzzle and the adviser's address hold it. */
export interface Position {
  sheet: Sheet;
  dice: readonly number[];
  throw: number;
  sec: boolean;
  announced?: string | null;
}

export const DICE = 5;
/** A smaller cost would read as 0.0. */
export const VISIBLE_COST = 0.05;

/** The position alone, from anything that holds one. */
export function positionOf({ sheet, dice, throw: throws, sec, announced }: Position): Position {
  return { sheet, dice, throw: throws, sec, ...(announced && { announced }) };
}

export function nameOf(move: Move): string {
  if ("keep" in move) return `keep ${[...move.keep].sort().join("")}`;
  return "write" in move ? `write ${move.write}` : `announce ${move.announce}`;
}

export const isSameMove = (one: Move, other: Move) => nameOf(one) === nameOf(other);

export const findMove = (options: AnalysedOption[], move: Move) =>
  options.find((option) => isSameMove(option, move));

export const costOf = ({ played, better }: { played: Option; better: Option }) =>
  better.expected - played.expected;

export const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

/** The item with the highest measure, if there is any item. */
export function highest<Item>(items: Item[], measure: (item: Item) => number): Item | undefined {
  return [...items].sort((one, other) => measure(other) - measure(one))[0];
}
