/** Have the review worked out, then show it. */

import { Refusal, request } from "../shared/api.js";
import { find } from "../shared/dom.js";

// Compiling the solver may outlast a request; the work goes on, and the next request joins it.
const TRIES = 6;
const card = find("#waiting");

/** @param {number} triesLeft */
async function wait(triesLeft) {
  try {
    await request(`/api/games/${card.dataset.game}/review`);
    location.reload();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "unreachable" && triesLeft) return void setTimeout(wait, 1000, triesLeft - 1);
    find("[role=alert]", card).textContent = error.message;
    find("[role=status]", card).hidden = true;
    find("#again").hidden = false;
  }
}

wait(TRIES);
