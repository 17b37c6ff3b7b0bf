/** The transport to a game that this phone runs. */

import { LocalLink } from "../../engine/link.js";
import { storageForbidden } from "../phone/cautions.js";
import { gameAddress, storeWithCarriedGame } from "../phone/games.js";
import { noteUnderWay } from "../phone/under-way.js";
import { explain } from "../shared/i18n.js";
import { Kit } from "../shared/kit.js";
import { remember } from "../shared/memory.js";
import { pageAddress } from "../shared/places.js";
import { worded } from "../shared/refusals.js";

/** @import { State } from "./state.js" */
/** @import { Transport } from "./transport.js" */

/** @param {string} id @returns {Promise<Transport>} */
export async function phoneLink(id) {
  const store = await storeWithCarriedGame();
  const thinkerFor = async (/** @type {any} */ { layout }) =>
    (await import("../phone/thinking.js")).thinkerOf(layout);
  const link = new LocalLink(id, { store, thinkerFor });
  /** @type {Kit | undefined} */
  let kit;
  let status = "";

  /** @param {State} state */
  function follow({ status: now }) {
    if (now === "finished") remember("unsent", true);
    if (now === status) return;
    status = now;
    noteUnderWay(id, status === "playing");
  }

  /** @param {any} message */
  function toPage(message) {
    switch (message.type) {
      case "kit":
        kit = new Kit(message.kit);
        return message;
      case "state":
        follow(message.state);
        return message;
      case "error": {
        const error = worded(message.error, kit);
        // The kit comes first, so without it the game could not be loaded.
        return kit ? { ...message, error } : { type: "gone", reason: error.message };
      }
      case "gone":
        noteUnderWay(id, false);
        return { ...message, reason: explain("game_not_found") };
      default:
        return message;
    }
  }

  return {
    id,
    server: null,
    open(onMessage) {
      link.open((message) => onMessage(toPage(message)));
      if (!store.lasting) onMessage({ type: "error", error: { message: storageForbidden() } });
      navigator.storage?.persist?.();
    },
    command: (command) =>
      link.command(/** @type {any} */ (command)).then((refused) => refused && worded(refused, kit)),
    tell: (message) => link.tell(/** @type {any} */ (message)),
    hint: (seat) => link.hint(seat),
    record: () => link.record(),
    follow: async (next) => ((await store.summary(next)) ? gameAddress("table", next) : null),
    pages: async () => ({ review: await gameAddress("review", id), history: pageAddress("history") }),
  };
}
