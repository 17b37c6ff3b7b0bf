/** The games that this phone runs itself. */

import { openStore } from "../../engine/store.js";
import { pageAddress } from "../shared/places.js";

/** @import { Store } from "../../engine/store.js" */
/** @import { Kit } from "../shared/kit.js" */

/** @type {Promise<Store> | undefined} */
let store;

export function theStore() {
  return (store ??= openStore());
}

/** The latest first. */
export async function phonesGames() {
  return (await theStore()).summaries();
}

/** A game's address. Where nothing can be stored, the address carries the game. @param {string} page @param {string} id */
export async function gameAddress(page, id) {
  const kept = await theStore();
  const address = pageAddress(page, { game: id });
  if (kept.outlivesPage) return address;
  const { backupOf } = await import("../../engine/backup.js");
  return `${address}#${new URLSearchParams({ backup: await backupOf(kept, [id]) })}`;
}

/** The store, with the game that the address may carry. */
export async function storeWithCarriedGame() {
  const [kept, backup] = [await theStore(), new URLSearchParams(location.hash.slice(1)).get("backup")];
  if (backup && !kept.outlivesPage) await (await import("../../engine/backup.js")).restore(kept, backup);
  return kept;
}

/** Start a game, and return its address. @param {Kit} kit @param {any} wanted its players, bots and settings */
export async function startGame(kit, wanted) {
  const { createGame } = await import("../../engine/games.js");
  return gameAddress("table", await createGame(await theStore(), kit.data, wanted));
}
