/** A finished game, and its review: the server's, or for one of this phone's games, its own. */

import { Refused } from "../../engine/rules/errors.js";
import { storeWithCarriedGame } from "../phone/games.js";
import { thinkerOf } from "../phone/thinking.js";
import { insisting, request } from "../shared/api.js";
import { Kit } from "../shared/kit.js";

/** @import { Review } from "./verdict.js" */
/** @typedef {{kit: Kit, seats: {name: string, total: number, bot?: string | null}[], hinted: boolean, review: () => Promise<Review>}} Reviewed */

// Compiling the solver may outlast a request; the work goes on, and the next request joins it.
const RETRIES = 6;

/** @param {string} id @returns {Promise<Reviewed>} */
async function fromServer(id) {
  const path = `/api/games/${id}`;
  const [kit, { seats }] = await Promise.all([request(`${path}/kit`), request(path)]);
  const here = async () => (await thinkerOf(kit.layout)).review(await request(`${path}/record`));
  const review = () =>
    // A server with no solver has no review, or only a brief one from earlier days.
    insisting(["unreachable"], RETRIES, () => request(`${path}/review`)).then(
      (made) => (made.seats[0].decisions ? made : here()),
      (error) =>
        error.code === "numba_missing" ? here().catch(() => Promise.reject(error)) : Promise.reject(error),
    );
  const hinted = seats.some((/** @type {{hinted: boolean}} */ seat) => seat.hinted);
  return { kit: new Kit(kit), seats, hinted, review };
}

/** @param {string} id @returns {Promise<Reviewed>} */
async function fromPhone(id) {
  const store = await storeWithCarriedGame();
  const stored = await store.load(id);
  if (!stored) throw new Refused("game_not_found");
  const { summary, entries: events } = stored;
  const [{ seats, hinted }, kit] = [summary, new Kit(await store.kit(summary.kit))];
  return { kit, seats, hinted, review: async () => (await thinkerOf(kit.layout)).review({ seats, events }) };
}

/** @param {string} id @param {boolean} local */
export const gameToReview = (id, local) => (local ? fromPhone(id) : fromServer(id));
