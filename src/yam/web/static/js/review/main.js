/** A finished game's review: the server's, or for one of this phone's games, its own. */

import { Refusal, request } from "../shared/api.js";
import { element, find, setAttributes } from "../shared/dom.js";
import { number } from "../shared/i18n.js";
import { Kit } from "../shared/kit.js";
import { methodNote } from "../shared/options.js";
import { addressedGame, pageAddress } from "../shared/places.js";
import { showChart } from "./chart.js";
import { playerCard } from "./player.js";
import { verdict } from "./verdict.js";

/** @import { Review } from "./verdict.js" */
/** @typedef {{kit: Kit, seats: {name: string, total: number}[], hinted: boolean, review: () => Promise<Review>}} Reviewed */

// Compiling the solver may outlast a request; the work goes on, and the next request joins it.
const TRIES = 6;
const { id, local } = addressedGame();
const waiting = find("#waiting");

/** @param {number} triesLeft @returns {Promise<Review>} */
async function serversReview(triesLeft) {
  try {
    return await request(`/api/games/${id}/review`);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "unreachable" || !triesLeft) throw error;
    await new Promise((resolve) => setTimeout(resolve, 1000));
    return serversReview(triesLeft - 1);
  }
}

/** @returns {Promise<Reviewed>} */
async function fromServer() {
  const [kit, { seats }] = await Promise.all([request(`/api/games/${id}/kit`), request(`/api/games/${id}`)]);
  const here = async () => {
    const { thinkerOf } = await import("../phone/thinking.js");
    return /** @type {any} */ (
      (await thinkerOf(kit.layout)).review(await request(`/api/games/${id}/record`))
    );
  };
  const review = () =>
    serversReview(TRIES).catch((error) =>
      error.code === "numba_missing" ? here().catch(() => Promise.reject(error)) : Promise.reject(error),
    );
  const hinted = seats.some((/** @type {{hinted: boolean}} */ seat) => seat.hinted);
  return { kit: new Kit(kit), seats, hinted, review };
}

/** @param {Reviewed} game */
async function show({ kit, seats, hinted, review: workOut }) {
  const ranked = [...seats].sort((one, other) => other.total - one.total);
  const lines = ranked.map(({ name, total }) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, name),
      element("td", { class: "number" }, number(total)),
    ),
  );
  find("#rules-name").textContent = kit.words.title;
  find("#hinted").hidden = !hinted;
  find("table", waiting).append(...lines);
  const review = await workOut();
  find("#verdict").textContent = verdict(review);
  showChart(review.seats);
  find(".players").append(...review.seats.map((_seat, index) => playerCard(kit, review, index)));
  find("#method").textContent = methodNote(review.method);
  waiting.remove();
  find("#review").hidden = false;
}

setAttributes(find("#back"), {
  href: local ? pageAddress("table", { game: id }) + location.hash : `/g/${id}`,
});
setAttributes(find("#sheets"), { href: `/g/${id}/sheet.pdf`, hidden: local });
try {
  await show(local ? await (await import("./phone.js")).fromPhone(id) : await fromServer());
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  find("[role=alert]", waiting).textContent = error.message;
  find("[role=status]", waiting).hidden = true;
  find("#again").hidden = false;
}
