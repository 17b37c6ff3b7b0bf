/** A visit to the puzzles: each is asked once, and those that she misses come back. */

import { signal } from "@preact/signals";
import { analyse } from "../../lib/coach/analysis.ts";
import { collectHabit, collectWorst } from "../../lib/coach/collect.ts";
import { deck, type Puzzle, settle, stopWaitingFor } from "../../lib/coach/deck.ts";
import { FAULTS_OF_ONE_GAME, loadGame, reviewSeat } from "../../lib/coach/finished-games.ts";
import { kitOf } from "../../lib/coach/kits.ts";
import { costOf, findMove } from "../../lib/coach/moves.ts";
import { addressedPractice } from "../../lib/coach/practice.ts";
import { explain } from "../../lib/i18n.ts";
import type { Kit } from "../../lib/kit.ts";
import { worded } from "../../lib/refusals.ts";
import { thinkerOf } from "../../lib/thinking.ts";
import type { AnalysedOption, Analysis } from "../../solver/types.js";

export interface Question {
  puzzle: Puzzle;
  kit: Kit;
  analysis: Analysis;
  rank: number;
  count: number;
}

/** A move that costs no more is as good as the best, for a person. */
const TOLERANCE = 0.5;

export const practice = addressedPractice();
/** "waiting" for the solver, a question, or the visit's end. */
export const stage = signal<"waiting" | Question | "over">("waiting");
export const answer = signal<AnalysedOption | null>(null);
/** Why some games or puzzles must wait, if they must. */
export const trouble = signal("");
export const hasAsked = signal(false);

let unasked: Puzzle[] = [];
let count = 0;

export const puzzlesLeft = () => deck().puzzles.filter(({ habit }) => !practice || habit === practice.habit);

export const isGoodEnough = ({ options: [better] }: Analysis, played: AnalysedOption) =>
  costOf({ played, better }) <= TOLERANCE;

/** Whether no later try could do the work. */
async function failsForGood(work: () => Promise<void>) {
  try {
    await work();
    return false;
  } catch (error) {
    const { code, message } = worded(error);
    if (!FAULTS_OF_ONE_GAME.includes(code)) trouble.value = message;
    return FAULTS_OF_ONE_GAME.includes(code);
  }
}

async function collectFromLatestGames() {
  for (const game of deck().waiting) {
    async function collect() {
      const { kit, record } = await loadGame(game);
      const reviews = await Promise.all(
        game.seats.map((seat) => thinkerOf(kit.data).reviewSeat(record, seat)),
      );
      collectWorst(kit, game.id, (seat) => reviews[game.seats.indexOf(seat)]);
    }
    if (await failsForGood(collect)) stopWaitingFor(game.id);
  }
}

async function collectForPractice({ habit, games }: NonNullable<typeof practice>) {
  // Those that she missed last time come first, so that the deck does not grow at each visit.
  if (puzzlesLeft().length) return;
  for (const game of games)
    await failsForGood(async () => {
      const { kit, review } = await reviewSeat(game);
      collectHabit(kit, game, review, habit);
    });
}

/** Nothing if the solver cannot judge it yet, or no longer finds fault with her move. */
async function questionOn(puzzle: Puzzle) {
  const kit = await kitOf(puzzle.rules);
  const analysis = kit && (await analyse(kit, puzzle.position));
  if (analysis?.approximate) {
    trouble.value = explain("rules_not_learnt");
    return undefined;
  }
  const played = analysis && findMove(analysis.options, puzzle.played);
  if (kit && played && !isGoodEnough(analysis, played)) return { puzzle, kit, analysis };
  settle(puzzle, true);
  return undefined;
}

export async function askNext() {
  stage.value = "waiting";
  answer.value = null;
  for (let puzzle = unasked.shift(); puzzle; puzzle = unasked.shift()) {
    const question = await questionOn(puzzle).catch((error) => {
      trouble.value = worded(error).message;
    });
    if (!question) {
      count--;
      continue;
    }
    hasAsked.value = true;
    stage.value = { ...question, rank: count - unasked.length, count };
    scrollTo(0, 0);
    return;
  }
  stage.value = "over";
}

export function play({ puzzle, analysis }: Question, move: AnalysedOption) {
  settle(puzzle, isGoodEnough(analysis, move));
  answer.value = move;
}

export async function begin() {
  stage.value = "waiting";
  trouble.value = "";
  await (practice ? collectForPractice(practice) : collectFromLatestGames());
  unasked = puzzlesLeft();
  count = unasked.length;
  await askNext();
}
