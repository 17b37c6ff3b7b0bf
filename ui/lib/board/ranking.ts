/** The ranking, and who may wear the crown. `yam.club.stats` is its twin, for the terminal. */

import { fold } from "../../engine/rules/text.js";
import { type CountedGame, groupBy, isContested } from "./games.ts";
import { type Duel, ratings } from "./rating.ts";
import type { Seat } from "./result.ts";

export const ENOUGH_GAMES = 10;

export interface Player {
  name: string;
  /** Null until she has played enough games against other people. */
  rank: number | null;
  rating: number | null;
  /** Hers, in the order of play. */
  games: CountedGame[];
  /** Her seat in each of them. */
  seats: Seat[];
  wins: number;
  mean: number;
  /** Her most frequent rival comes first. */
  duels: Duel[];
}

export interface Ranking {
  /** The ranked players, best first, then the others. */
  players: Player[];
  /** How many games against other people it takes to be ranked. */
  gamesNeeded: number;
}

export const sum = (values: readonly number[]) => values.reduce((all, value) => all + value, 0);
export const mean = (values: readonly number[]) => sum(values) / values.length;
export const meetings = ({ ahead, level, behind }: Duel) => ahead + level + behind;

export function ranking(games: readonly CountedGame[]): Ranking {
  const players = [...groupBy(games, (game) => game.people.keys())].map(([name, hers]) => player(name, hers));
  const rated = ratings(new Map(players.map(({ name, duels }) => [name, duels])));
  for (const one of players) one.rating = rated.get(one.name) ?? null;

  const inCompany = players.map((one) => one.games.filter((game) => game.people.size > 1).length);
  const gamesNeeded = Math.min(ENOUGH_GAMES, Math.ceil(Math.max(1, ...inCompany) / 4));
  const regulars = players.filter((_, at) => inCompany[at] >= gamesNeeded);
  for (const one of regulars) {
    one.rank = 1 + regulars.filter((other) => Number(other.rating) > Number(one.rating)).length;
  }
  return { players: players.sort(bestFirst), gamesNeeded };
}

function bestFirst(one: Player, other: Player): number {
  return (
    Number(one.rank === null) - Number(other.rank === null) ||
    Number(other.rating) - Number(one.rating) ||
    other.mean - one.mean ||
    (fold(one.name) < fold(other.name) ? -1 : 1)
  );
}

function player(name: string, games: CountedGame[]): Player {
  const seats = games.map((game) => game.people.get(name) as Seat);
  const duels = new Map<string, Duel>();
  for (const [at, game] of games.entries()) {
    for (const [rival, theirs] of game.people) {
      if (rival !== name) countDuel(duels, rival, seats[at].total - theirs.total);
    }
  }
  return {
    name,
    rank: null,
    rating: null,
    games,
    seats,
    wins: games.filter((game, at) => isContested(game) && seats[at].rank === 1).length,
    mean: mean(seats.map((seat) => seat.total)),
    duels: [...duels.values()].sort((one, other) => meetings(other) - meetings(one)),
  };
}

export function countDuel(duels: Map<string, Duel>, rival: string, lead: number) {
  const duel = duels.get(rival) ?? { name: rival, ahead: 0, level: 0, behind: 0 };
  duels.set(rival, duel);
  if (lead > 0) duel.ahead++;
  else if (lead < 0) duel.behind++;
  else duel.level++;
}
