/** Rematches make an evening. */

import { fold } from "../rules/text.js";
import { MAX_STANDINGS, ranks } from "./state.js";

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
