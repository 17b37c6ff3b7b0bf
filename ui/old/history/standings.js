/** Each player's games, wins, mean and best. As in a club, rule sets and challenges are apart, and hinted games do not count. */

import { fold } from "../../engine/rules/text.js";
import { BOT_LEVELS } from "../../engine/table/settings.js";

/** @import { Summary } from "../../engine/store.js" */

/** Games compare within a group. Null for one that does not count. @param {Summary} game */
export function groupOf({ status, hinted, retry, fingerprint, seed }) {
  return status === "finished" && !hinted && !retry ? `${fingerprint}${seed ? " challenges" : ""}` : null;
}

/** The games that count, by group, most played first. @param {Summary[]} games */
export function byRules(games) {
  /** @type {Map<string, Summary[]>} */
  const groups = new Map();
  for (const game of games) {
    const group = groupOf(game);
    if (group && !groups.get(group)?.push(game)) groups.set(group, [game]);
  }
  return [...groups.values()].sort((one, other) => other.length - one.length);
}

/** Most wins first. A game played alone is no win. @param {Summary[]} games latest first */
export function standings(games) {
  /** @type {Map<string, {name: string, bot: string | null, games: number, wins: number, points: number, best: number}>} */
  const players = new Map();
  for (const { seats } of games) {
    for (const { name, bot, total, rank } of seats.filter((seat) => !seat.left)) {
      // A bot's name depends on the language.
      const key = bot ? `bot ${bot}` : `player ${fold(name)}`;
      const player = players.get(key) ?? { name, bot, games: 0, wins: 0, points: 0, best: total };
      players.set(key, player);
      player.games++;
      player.wins += Number(rank === 1 && seats.length > 1);
      player.points += total;
      player.best = Math.max(player.best, total);
    }
  }
  return [...players.values()]
    .map((player) => ({ ...player, mean: player.points / player.games }))
    .sort((one, other) => other.wins - one.wins || other.mean - one.mean);
}

/** @param {Summary} game */
const people = ({ seats }) => seats.filter(({ bot, left }) => !bot && !left);

/** @param {{total: number}[]} seats */
const highest = (seats) => seats.reduce((most, { total }) => Math.max(most, total), -Infinity);

/** Her seat, if she finished this game; else -1. @param {Summary} game @param {string} name */
export function seatOf({ seats }, name) {
  return seats.findIndex((seat) => !seat.bot && !seat.left && fold(seat.name) === fold(name));
}

/** For each level: how often she was ahead of it, level and behind. @param {Summary[]} games hers @param {string} name */
export function againstBots(games, name) {
  /** @type {[string, number, number, number][]} */
  const rows = BOT_LEVELS.map((level) => [level, 0, 0, 0]);
  for (const game of games) {
    const hers = game.seats[seatOf(game, name)].total;
    for (const { bot, total, left } of game.seats) {
      const row = rows.find(([level]) => level === bot);
      if (row && !left) row[hers > total ? 1 : hers === total ? 2 : 3]++;
    }
  }
  return rows.filter(([, ...outcomes]) => outcomes.some(Boolean));
}

/**
 * The best scores that a game beat, and still holds: everyone's, or else a player's own.
 * @param {Summary[]} games @param {Summary} game
 */
export function broken(games, game) {
  const others = games.filter((other) => other !== game && groupOf(game) && groupOf(other) === groupOf(game));
  const earlier = others.filter((other) => other.created_at < game.created_at).flatMap(people);
  const all = [...others, game].flatMap(people);
  return people(game).flatMap(({ name, total }) => {
    const isHers = (/** @type {{name: string}} */ seat) => fold(seat.name) === fold(name);
    const everyones = !earlier.every(isHers) && total > highest(earlier) && total === highest(all);
    const [before, ever] = everyones ? [earlier, all] : [earlier.filter(isHers), all.filter(isHers)];
    const fell = before.length > 0 && total > highest(before) && total === highest(ever);
    return fell ? [{ name, total, beaten: highest(before), everyones }] : [];
  });
}
