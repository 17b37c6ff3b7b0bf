/** The games that this phone runs itself. */

import { openStore, type Store } from "../engine/store.js";
import type { Kit } from "./kit.ts";
import { pageAddress } from "./places.ts";

type Wanted = Parameters<typeof import("../engine/games.js").createGame>[2];

let store: Promise<Store> | undefined;

export function theStore() {
  store ??= openStore();
  return store;
}

/** A game's address. Where nothing can be stored, the address carries the game. */
export async function gameAddress(page: string, id: string) {
  const kept = await theStore();
  const address = pageAddress(page, { game: id });
  if (kept.outlivesPage) return address;
  const { backupOf } = await import("../engine/backup.js");
  return `${address}#${new URLSearchParams({ backup: await backupOf(kept, [id]) })}`;
}

/** The store, with the game that the address may carry. */
export async function storeWithCarriedGame() {
  const kept = await theStore();
  const backup = new URLSearchParams(location.hash.slice(1)).get("backup");
  if (backup && !kept.outlivesPage) await (await import("../engine/backup.js")).restore(kept, backup);
  return kept;
}

/** Start a game, and return its address. */
export async function startGame(kit: Kit, wanted: Wanted) {
  const { createGame } = await import("../engine/games.js");
  return gameAddress("table", await createGame(await theStore(), kit.data, wanted));
}
