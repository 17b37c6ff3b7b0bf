/** Who has tried a challenge, and who did best. */

import { fold } from "../../engine/rules/text.js";
import type { Game } from "../history/games.ts";
import { type Challenge, isSame } from "./days.ts";

const isRetry = (game: Game) => Boolean(game.challenge?.retry);

/** First tries come first, then the earliest. */
export function triesAt(games: Game[], challenge: Challenge) {
  return games
    .filter((game) => isSame(game.challenge, challenge))
    .sort((one, other) => Number(isRetry(one)) - Number(isRetry(other)) || one.played_at - other.played_at);
}

/** The try of this phone that stands for a challenge: her earliest score, else what she is at, else her last. */
export function mainTry(games: Game[], challenge: Challenge) {
  const hers = triesAt(games, challenge).filter(({ own }) => own);
  const withStatus = (wanted: string) => hers.find(({ status }) => status === wanted);
  return withStatus("finished") ?? withStatus("playing") ?? hers.at(-1);
}

export interface ChallengeStanding {
  name: string;
  played: number;
  /** Those that someone else tried too. */
  contested: number;
  wins: number;
}

/** Most wins first. Only first tries count, and a challenge that nobody else tried is no win. */
export function challengeStandings(games: Game[]): ChallengeStanding[] {
  const entrants = new Map<string, Game["seats"]>();
  for (const { challenge, status, seats } of games) {
    if (!challenge || challenge.retry || status !== "finished") continue;
    const key = `${challenge.rules} ${challenge.seed}`;
    entrants.set(key, [...(entrants.get(key) ?? []), ...seats]);
  }
  const standings = new Map<string, ChallengeStanding>();
  for (const seats of entrants.values()) {
    const best = Math.max(...seats.map(({ total }) => total));
    for (const { name, total } of seats) {
      const hers = standings.get(fold(name)) ?? { name, played: 0, contested: 0, wins: 0 };
      standings.set(fold(name), hers);
      hers.played++;
      hers.contested += Number(seats.length > 1);
      hers.wins += Number(seats.length > 1 && total === best);
    }
  }
  return [...standings.values()].sort(
    (one, other) => other.wins - one.wins || one.contested - other.contested,
  );
}
