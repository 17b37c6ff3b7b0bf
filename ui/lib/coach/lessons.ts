/** What each game teaches a player. A review takes a while, so the figures are kept. */

import { recall, remember } from "../memory.ts";
import { isRefusal } from "../refusals.ts";
import { decisionsOf, isMistake, type PlayedGame, reviewSeat } from "./finished-games.ts";
import { habitOf } from "./habits.ts";
import { costOf } from "./moves.ts";
import type { Lesson } from "./progress.ts";

const MOST_KEPT = 400;

const rounded = (points: number) => Math.round(10 * points) / 10;
const known = () => recall<Record<string, Lesson | undefined>>("lessons", {});

async function learn(game: PlayedGame): Promise<Lesson> {
  const { kit, review } = await reviewSeat(game);
  const costs: Lesson["costs"] = {};
  for (const mistake of decisionsOf(review).filter(isMistake)) {
    const habit = habitOf(kit, mistake);
    costs[habit] = (costs[habit] ?? 0) + costOf(mistake);
  }
  return {
    rules: kit.layout.name,
    columns: kit.layout.columns.map(({ mark }) => mark),
    expected: rounded(review.expected),
    lost: Math.max(0, rounded(-review.mistakes - review.skips)),
    costs: Object.fromEntries(Object.entries(costs).map(([habit, cost]) => [habit, rounded(cost)])),
  };
}

/** For a finished game that was played with the app's dice. */
export async function lessonOf(game: PlayedGame): Promise<Lesson> {
  const key = `${game.id} ${game.seat}`;
  const kept = known()[key];
  if (kept) return kept;
  const lesson = await learn(game);
  remember(
    "lessons",
    Object.fromEntries([[key, lesson], ...Object.entries(known()).slice(0, MOST_KEPT - 1)]),
  );
  return lesson;
}

/** Null under rules that the coach has not learnt. */
export async function pointsLost(game: PlayedGame): Promise<number | null> {
  try {
    return (await lessonOf(game)).lost;
  } catch (error) {
    if (isRefusal(error) && error.code === "rules_not_learnt") return null;
    throw error;
  }
}
