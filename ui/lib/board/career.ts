/** What a player's own card says of her. */

import { BOT_LEVELS } from "../../engine/table/settings.js";
import type { CountedGame } from "./games.ts";
import { countDuel, mean, type Player, sum } from "./ranking.ts";
import { type Duel, ratings } from "./rating.ts";
import type { Seat } from "./result.ts";

type Counted = "yams" | "skips" | "played_ms" | "luck" | "lost";

/** Null stands for a figure that none of her games gives. */
export function career({ seats, games }: Player) {
  const known = (figure: Counted) => seats.flatMap((seat) => seat[figure] ?? []);
  const over = (values: number[], summary: typeof sum) => (values.length ? summary(values) : null);
  const totals = seats.map((seat) => seat.total);
  const timedTurns = sum(seats.map((seat) => (seat.played_ms ? (seat.turns ?? 0) : 0)));
  const againstBots = new Map<string, Duel>();
  for (const [at, { result }] of games.entries()) {
    for (const { bot, rank, total } of result.seats) {
      if (bot && rank) countDuel(againstBots, bot, seats[at].total - total);
    }
  }
  return {
    best: totals.reduce((most, total) => Math.max(most, total)),
    worst: totals.reduce((least, total) => Math.min(least, total)),
    yams: over(known("yams"), sum),
    skips: over(known("skips"), sum),
    secondsATurn: timedTurns ? sum(known("played_ms")) / 1000 / timedTurns : null,
    reviewed: known("luck").length,
    luck: over(known("luck"), mean),
    pointsLost: over(known("lost"), mean),
    bonusRates: bonusRates(seats),
    againstBots: BOT_LEVELS.flatMap((level: string) => againstBots.get(level) ?? []),
  };
}

/** One for each column. */
function bonusRates(seats: Seat[]): number[] {
  const sheets = seats.flatMap(({ bonuses }) => (bonuses?.length ? [bonuses] : []));
  return (sheets[0] ?? []).map((_, column) => mean(sheets.map((bonuses) => Number(bonuses[column]))));
}

/** What the ranking said of her after each of these games. The last point is today's, after everyone's games. */
export function ratingOverTime(name: string, games: readonly CountedGame[], after: CountedGame[]) {
  const wanted = new Set([...after.slice(0, -1), games[games.length - 1]]);
  const duels = new Map<string, Map<string, Duel>>();
  const line = new Map<CountedGame, number>();
  for (const game of games) {
    for (const [player, hers] of game.people) {
      const rivals = duels.get(player) ?? new Map();
      duels.set(player, rivals);
      for (const [rival, theirs] of game.people) {
        if (rival !== player) countDuel(rivals, rival, hers.total - theirs.total);
      }
    }
    if (!wanted.has(game)) continue;
    const soFar = new Map([...duels].map(([player, rivals]) => [player, [...rivals.values()]]));
    const rating = ratings(soFar).get(name);
    if (rating !== undefined) line.set(game, rating);
  }
  return line;
}

/** Cut a long list into runs of one length, so that a chart has few enough points. The first may be shorter. */
export function inRuns<Item>(items: readonly Item[], most: number): Item[][] {
  const size = Math.ceil(items.length / most);
  const runs: Item[][] = [];
  for (let end = items.length; end > 0; end -= size) runs.unshift(items.slice(Math.max(0, end - size), end));
  return runs;
}
