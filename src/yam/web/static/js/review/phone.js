/** The review of a game that this phone ran. */

import { backupOf } from "../engine/backup.js";
import { inWords, storeWithCarriedGame, worded } from "../phone/games.js";
import { thinkerOf } from "../phone/thinking.js";
import { Kit } from "../shared/kit.js";

/** @param {string} id @returns {Promise<import("./source.js").Reviewed>} */
export async function fromPhone(id) {
  const store = await storeWithCarriedGame();
  const summary = await store.summary(id);
  if (!summary) throw worded({ code: "game_not_found", details: {} });
  const kit = new Kit(/** @type {any} */ (await store.kit(summary.kit)));
  const [{ record }] = JSON.parse(await backupOf(store, [id])).games;
  const review = () => inWords(async () => /** @type {any} */ ((await thinkerOf(kit.layout)).review(record)));
  return { kit, seats: summary.seats, hinted: summary.hinted, review };
}
