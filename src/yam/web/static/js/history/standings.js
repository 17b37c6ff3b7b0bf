/** Each player's games, wins, mean and best. As in a club, rule sets are apart, and hinted games do not count. */

import { fold } from "../engine/rules/text.js";

/** @import { Summary } from "../engine/store.js" */

/** The games that count, by their rules' fingerprint, most played first. @param {Summary[]} games */
export function byRules(games) {
  /** @type {Map<string, Summary[]>} */
  const groups = new Map();
  for (const game of games.filter(({ status, hinted }) => status === "finished" && !hinted)) {
    if (!groups.get(game.fingerprint)?.push(game)) groups.set(game.fingerprint, [game]);
  }
  return [...groups.values()].sort((one, other) => other.length - one.length);
}

/** Most wins first. A game played alone is no win. @param {Summary[]} games latest first */
export function standings(games) {
  /** @type {Map<string, {name: string, games: number, wins: number, points: number, best: number}>} */
  const players = new Map();
  for (const { seats } of games) {
    const finishers = seats.filter((seat) => !seat.left);
    for (const { name, bot, total, rank } of finishers) {
      // A bot's name depends on the language.
      const key = bot ? `bot ${bot}` : `player ${fold(name)}`;
      const player = players.get(key) ?? { name, games: 0, wins: 0, points: 0, best: total };
      players.set(key, player);
      player.games++;
      player.wins += Number(rank === 1 && finishers.length > 1);
      player.points += total;
      player.best = Math.max(player.best, total);
    }
  }
  return [...players.values()]
    .map((player) => ({ ...player, mean: player.points / player.games }))
    .sort((one, other) => other.wins - one.wins || other.mean - one.mean);
}
