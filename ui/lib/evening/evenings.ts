/** Which games make an evening, and its tally. */

import { fold } from "../../engine/rules/text.js";
import type { Game } from "../history/games.ts";
import type { GameResult } from "../history/result.ts";
import { EVENING_MS } from "../under-way.ts";

/** A longer evening is shared in parts. */
export const MOST_GAMES = 100;

export const canBeShared = ({ status, challenge }: Game) => status === "finished" && !challenge;

/** The finished games that no long pause parts from this one, oldest first. `games` come latest first. */
export function eveningOf(games: Game[], origin: string): Game[] {
  let evening: Game[] = [];
  let endedAt = -Infinity;
  for (const game of games.filter(canBeShared).reverse()) {
    if (game.played_at - endedAt > EVENING_MS || evening.length === MOST_GAMES) {
      if (evening.some((other) => other.origin === origin)) break;
      evening = [];
    }
    evening.push(game);
    endedAt = Math.max(endedAt, game.played_at + game.elapsed_ms);
  }
  return evening.some((game) => game.origin === origin) ? evening : [];
}

export interface Standing {
  name: string;
  games: number;
  wins: number;
  points: number;
}

/** Most wins first, then most points. */
export function tally(games: Pick<GameResult, "seats">[]): Standing[] {
  const standings = new Map<string, Standing>();
  for (const { seats } of games) {
    for (const { name, total, rank } of seats.filter((seat) => seat.rank)) {
      const hers = standings.get(fold(name)) ?? { name, games: 0, wins: 0, points: 0 };
      standings.set(fold(name), hers);
      hers.games++;
      hers.wins += Number(rank === 1 && seats.length > 1);
      hers.points += total;
    }
  }
  return [...standings.values()].sort((one, other) => other.wins - one.wins || other.points - one.points);
}
