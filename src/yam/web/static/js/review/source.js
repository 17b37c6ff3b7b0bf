/** A finished game, and its review: the server's, or for one of this phone's games, its own. */

import { Refusal, request } from "../shared/api.js";
import { Kit } from "../shared/kit.js";

/** @import { Review } from "./verdict.js" */
/** @typedef {{kit: Kit, seats: {name: string, total: number, bot?: string | null}[], hinted: boolean, review: () => Promise<Review>}} Reviewed */

// Compiling the solver may outlast a request; the work goes on, and the next request joins it.
const TRIES = 6;

/** @param {string} id @param {number} triesLeft @returns {Promise<Review>} */
async function serversReview(id, triesLeft) {
  try {
    return await request(`/api/games/${id}/review`);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "unreachable" || !triesLeft) throw error;
    await new Promise((resolve) => setTimeout(resolve, 1000));
    return serversReview(id, triesLeft - 1);
  }
}

/** @param {string} id @returns {Promise<Reviewed>} */
async function fromServer(id) {
  const [kit, { seats }] = await Promise.all([request(`/api/games/${id}/kit`), request(`/api/games/${id}`)]);
  const here = async () => {
    const { thinkerOf } = await import("../phone/thinking.js");
    return /** @type {any} */ (
      (await thinkerOf(kit.layout)).review(await request(`/api/games/${id}/record`))
    );
  };
  const review = () =>
    // A server with no solver has no review, or only a brief one from earlier days.
    serversReview(id, TRIES).then(
      (made) => (made.seats[0].decisions ? made : here()),
      (error) =>
        error.code === "numba_missing" ? here().catch(() => Promise.reject(error)) : Promise.reject(error),
    );
  const hinted = seats.some((/** @type {{hinted: boolean}} */ seat) => seat.hinted);
  return { kit: new Kit(kit), seats, hinted, review };
}

/** @param {string} id @param {boolean} local */
export async function gameToReview(id, local) {
  return local ? (await import("./phone.js")).fromPhone(id) : fromServer(id);
}
