/** Friends' links were once kept with the notes on each challenge. They move into the history. */

import type { Store } from "../../engine/store.js";
import { replayLink } from "../../engine/table/links.js";
import { recall, remember } from "../memory.ts";
import { shippedKits } from "../offer.tsx";
import { ignoreRefusal } from "../refusals.ts";
import { keepFriendsTry } from "./friends.ts";
import type { Notes } from "./notes.ts";

const oldNotes = () =>
  Object.entries(recall<Record<string, Notes & { friends?: string[] }>>("challenges", {}));

export async function keepOldLinks(store: Store) {
  const { built_in } = await shippedKits();
  for (const fragment of oldNotes().flatMap(([, { friends = [] }]) => friends.slice().reverse())) {
    let game: ReturnType<typeof replayLink>;
    try {
      game = replayLink(fragment, built_in);
    } catch (error) {
      ignoreRefusal(error);
      continue;
    }
    await keepFriendsTry(store, game);
  }
  if (!store.lasting) return;
  remember(
    "challenges",
    Object.fromEntries(oldNotes().map(([key, { tried, queen }]) => [key, { tried, queen }])),
  );
}
