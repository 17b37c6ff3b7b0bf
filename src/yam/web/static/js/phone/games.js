/** The games that this phone runs itself. */

import { openStore } from "../engine/store.js";
import { Refusal } from "../shared/api.js";
import { explain } from "../shared/i18n.js";
import { pageAddress } from "../shared/places.js";

/** @import { Store } from "../engine/store.js" */
/** @import { Kit } from "../shared/kit.js" */

/** @type {Promise<Store> | undefined} */
let store;

export function theStore() {
  return (store ??= openStore());
}

/** A refusal of the engine or the solver, with its sentence. Any other error is a fault. @param {any} error @param {Kit} [kit] */
export function worded(error, kit) {
  if (typeof error?.code !== "string" || !error.details) throw error;
  const details = Object.entries(error.details).map(([name, value]) => {
    if (name === "cause") return [name, worded(value, kit).message];
    if (Array.isArray(value)) return [name, value.join(" ")];
    return [name, kit && ["box", "first"].includes(name) ? kit.label(value) : value];
  });
  /** @type {Refusal} */
  const refusal = new Refusal(error.code, explain(error.code, Object.fromEntries(details)));
  return refusal;
}

/** Run work of the engine or the solver. @template T @param {() => Promise<T>} work @param {Kit} [kit] */
export async function inWords(work, kit) {
  try {
    return await work();
  } catch (error) {
    throw error instanceof Refusal ? error : worded(error, kit);
  }
}

/** A game's address. Where nothing can be stored, the address carries the game. @param {string} page @param {string} id */
export async function gameAddress(page, id) {
  const kept = await theStore();
  const address = pageAddress(page, { game: id });
  if (kept.outlivesPage) return address;
  const { backupOf } = await import("../engine/backup.js");
  return `${address}#${new URLSearchParams({ backup: await backupOf(kept, [id]) })}`;
}

/** The store, with the game that the address may carry. */
export async function storeWithCarriedGame() {
  const [kept, backup] = [await theStore(), new URLSearchParams(location.hash.slice(1)).get("backup")];
  if (backup && !kept.outlivesPage) await (await import("../engine/backup.js")).restore(kept, backup);
  return kept;
}

/** Start a game, and return its address. @param {Kit} kit @param {any} wanted its players, bots and settings */
export async function startGame(kit, wanted) {
  const { createGame } = await import("../engine/games.js");
  const id = await inWords(async () => createGame(await theStore(), kit.data, wanted), kit);
  return gameAddress("table", id);
}
