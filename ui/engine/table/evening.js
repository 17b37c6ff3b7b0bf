/** Rematches make an evening. */

import { fold } from "../rules/text.js";
import { MAX_STANDINGS, ranks } from "./state.js";

/** @import { Standing } from "./events.js" */
/** @import { Table } from "./state.js" */

/** Tonight's wins and points, best first, this game included once it is finished. @param {Table} table */
export function standings(table) {
  const tally = new Map(table.earlierStandings.map((standing) => [fold(standing.name), standing]));
  for (const [number, rank] of table.status === "finished" ? ranks(table).entries() : []) {
    if (rank === null) continue;
    const { name, position } = table.seats[number];
    const { games = 0, wins = 0, points = 0 } = tally.get(fold(name)) ?? {};
    tally.set(fold(name), {
      name,
      games: games + 1,
      wins: wins + Number(rank === 1),
      points: points + position.sheet.total,
    });
  }
  const best = [...tally.values()].sort((one, other) => other.wins - one.wins || other.points - one.points);
  return best.slice(0, MAX_STANDINGS);
}

/** The seats in the next game's order: the first player goes last. @param {Table} table */
export function rotated({ seats }) {
  return [...seats.slice(1), seats[0]];
}

/**
 * The evening once a name is mended: the games played under either spelling are hers.
 * @param {Standing[]} earlier @param {string} old @param {string} name
 */
export function renamed(earlier, old, name) {
  const hers = earlier.filter((row) => [fold(old), fold(name)].includes(fold(row.name)));
  if (!hers.length) return earlier;
  const sum = (/** @type {"games" | "wins" | "points"} */ key) =>
    hers.reduce((all, row) => all + row[key], 0);
  const merged = { name, games: sum("games"), wins: sum("wins"), points: sum("points") };
  return [...earlier.filter((row) => !hers.includes(row)), merged];
}
