/** What her mistakes cost in a game that this phone ran. A review takes a while, so the figure is kept. */

import { gameToReview } from "../review/source.js";
import { recall, remember } from "../shared/memory.js";

const MOST_GAMES = 300;

/** @param {string} id a finished game, played with the app's dice @returns {Promise<number>} */
export async function pointsLost(id, seat = 0) {
  /** @returns {Record<string, number[] | undefined>} */
  const known = () => recall("points_lost", {});
  let lost = known()[id];
  if (!lost) {
    const { seats } = await (await gameToReview(id, true)).review();
    lost = seats.map(({ mistakes, skips }) => Math.max(0, Math.round(-10 * (mistakes + skips)) / 10));
    remember(
      "points_lost",
      Object.fromEntries([[id, lost], ...Object.entries(known()).slice(0, MOST_GAMES - 1)]),
    );
  }
  return lost[seat];
}
