/** What a player's latest games say of her habits. */

import { HABITS, type Habit } from "./habits.ts";
import { highest, sum } from "./moves.ts";

/** What one game teaches one player. */
export interface Lesson {
  /** The name of the rules. */
  rules: string;
  /** The mark of each column. */
  columns: string[];
  /** What the best play averages. */
  expected: number;
  /** To her mistakes and her skipped turns. */
  lost: number;
  costs: Partial<Record<Habit, number>>;
}

export const RECENT_GAMES = 10;
/** On each side of a comparison. */
const FEWEST_COMPARED = 5;
/** In standard errors. The worst habit of ten games tends to shrink by chance alone, so the bar is high. */
const CLEAR_DROP = 2.5;
/** A game. Any less is nothing to work on. */
const SMALLEST_COST = 1;

export const mean = (numbers: number[]) => sum(numbers) / numbers.length;

const costsOf = (lessons: Lesson[], habit: Habit) => lessons.map(({ costs }) => costs[habit] ?? 0);

function varianceOfMean(numbers: number[]) {
  const middle = mean(numbers);
  return sum(numbers.map((each) => (each - middle) ** 2)) / (numbers.length - 1) / numbers.length;
}

/** Among her last ten games, with what it costs her a game. The latest lesson comes first. */
export function costliestHabit(lessons: Lesson[]) {
  const recent = lessons.slice(0, RECENT_GAMES);
  const costs = HABITS.map((habit) => ({ habit, cost: mean(costsOf(recent, habit)) }));
  return highest(
    costs.filter(({ cost }) => cost >= SMALLEST_COST),
    ({ cost }) => cost,
  );
}

/** The habit that cost her most before her latest games, if it has shrunk by more than chance would give. */
export function shrunkHabit(lessons: Lesson[]) {
  const games = Math.min(RECENT_GAMES, Math.floor(lessons.length / 2));
  const earlier = lessons.slice(games, games + RECENT_GAMES);
  const habit = games >= FEWEST_COMPARED && costliestHabit(earlier)?.habit;
  if (!habit) return undefined;
  const [before, now] = [costsOf(earlier, habit), costsOf(lessons.slice(0, games), habit)];
  const doubt = Math.sqrt(varianceOfMean(before) + varianceOfMean(now));
  const isClear = mean(before) - mean(now) > Math.max(CLEAR_DROP * doubt, SMALLEST_COST);
  return isClear ? { habit, games, before: mean(before), now: mean(now) } : undefined;
}
