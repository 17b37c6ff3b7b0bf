/** The link to a game that this phone runs. */

import { LocalLink } from "../../../engine/link.js";
import { storageForbidden } from "../../../lib/backup/risk.ts";
import { explain } from "../../../lib/i18n.ts";
import { Kit, type KitData } from "../../../lib/kit.ts";
import { remember } from "../../../lib/memory.ts";
import { gameAddress, storeWithCarriedGame } from "../../../lib/phone-games.ts";
import { pageAddress } from "../../../lib/places.ts";
import { worded } from "../../../lib/refusals.ts";
import { noteUnderWay } from "../../../lib/under-way.ts";
import type { Link, Message } from "./link.ts";

async function thinkerFor(kit: unknown) {
  return (await import("../../../lib/thinking.ts")).thinkerOf(kit as KitData);
}

export async function phoneLink(id: string): Promise<Link> {
  const store = await storeWithCarriedGame();
  const link = new LocalLink(id, { store, thinkerFor });
  let kit: Kit | undefined;
  let status = "";

  function toPage(message: Message): Message {
    switch (message.type) {
      case "kit":
        kit = new Kit(message.kit);
        return message;
      case "state":
        if (message.state.status === "finished") remember("unsent", true);
        if (message.state.status !== status) noteUnderWay(id, message.state.status === "playing");
        status = message.state.status;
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
    command: (command) => link.command(command).then((refused) => refused && worded(refused, kit)),
    tell: (message) => link.tell(message),
    record: () => link.record(),
    follow: async (next) => ((await store.summary(next)) ? gameAddress("table", next) : null),
    pages: async () => ({ review: await gameAddress("review", id), history: pageAddress("history") }),
  };
}
