/** The store's shelves in IndexedDB. */

import { Refused } from "../rules/errors.js";

/** @import { Shelves, Work } from "../store.js" */

const NAME = "yam";
const SHELVES = ["summaries", "events", "secrets", "holds", "kits", "received", "deleted"];

/**
 * Each step takes the format one version up. Add to them; never change one.
 * @type {((database: IDBDatabase, upgrading: IDBTransaction) => void)[]}
 */
const UPGRADES = [
  (database) => {
    for (const shelf of ["summaries", "events", "secrets", "holds", "kits"])
      database.createObjectStore(shelf);
  },
  (database, upgrading) => {
    for (const shelf of ["received", "deleted"]) database.createObjectStore(shelf);
    for (const field of ["status", "seed"]) upgrading.objectStore("summaries").createIndex(field, field);
  },
];

/** @type {Set<IDBTransaction>} */
const underWay = new Set();
/** @type {Promise<unknown> | null} */
let pageReturns = null;

// Safari freezes a page that Back may return to, and any transaction of it would hold up every other page.
globalThis.addEventListener?.("pagehide", ({ persisted }) => {
  if (!persisted) return;
  pageReturns = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  for (const transaction of underWay)
    try {
      transaction.abort();
    } catch {
      // It was already committing.
    }
});

/** Null where IndexedDB is forbidden. @returns {Promise<Shelves | null>} */
export async function openDatabase() {
  const database = new Database();
  try {
    await database.run("readonly", async () => {});
    return database;
  } catch (error) {
    // Playing on in memory would pass for the loss of every game.
    if (error instanceof Refused && error.code === "storage_newer") throw error;
    return null;
  }
}

class Database {
  lasting = true;
  outlivesPage = true;
  /** @type {Promise<IDBDatabase> | null} */
  #connection = null;

  /**
   * Safari drops the connection of a page that slept, so a failure is tried again on a new one.
   * @template Result @param {IDBTransactionMode} mode @param {Work<Result>} work
   */
  async run(mode, work) {
    try {
      return await this.#attempt(mode, work).catch(() => this.#attempt(mode, work));
    } catch (error) {
      if (error instanceof Refused) throw error; // The work's own, such as a bad name.
      if (/** @type {Error | null} */ (error)?.name === "VersionError") throw new Refused("storage_newer");
      throw new Refused(mode === "readonly" ? "storage_unreadable" : "storage_full");
    }
  }

  /** @template Result @param {IDBTransactionMode} mode @param {Work<Result>} work */
  async #attempt(mode, work) {
    const connection = (this.#connection ??= connect());
    try {
      const database = await connection;
      await pageReturns;
      return await transact(database, mode, work);
    } catch (error) {
      if (this.#connection === connection) this.#connection = null;
      connection.then((database) => database.close()).catch(() => {});
      throw error;
    }
  }
}

async function connect() {
  const opening = indexedDB.open(NAME, UPGRADES.length);
  opening.onupgradeneeded = ({ oldVersion }) =>
    UPGRADES.slice(oldVersion).forEach((step) => step(opening.result, /** @type {IDBTransaction} */ (opening.transaction)));
  const database = await resultOf(opening);
  // A newer version of the app waits for every tab to let go.
  database.onversionchange = () => database.close();
  return database;
}

/**
 * @template Result
 * @param {IDBDatabase} database @param {IDBTransactionMode} mode @param {Work<Result>} work
 * @returns {Promise<Result>}
 */
function transact(database, mode, work) {
  return new Promise((resolve, reject) => {
    // Relaxed: the system has the move, which outlives the browser, and no tap waits for the flash memory.
    const transaction = database.transaction(SHELVES, mode, { durability: "relaxed" });
    const result = work({
      get: (shelf, key) => resultOf(transaction.objectStore(shelf).get(key)),
      has: async (shelf, key) => (await resultOf(transaction.objectStore(shelf).count(key))) > 0,
      all: (shelf) => resultOf(transaction.objectStore(shelf).getAll()),
      keys: async (shelf) => (await resultOf(transaction.objectStore(shelf).getAllKeys())).map(String),
      summariesWith: (field, value) => resultOf(transaction.objectStore("summaries").index(field).getAll(value)),
      put: (shelf, key, value) => void transaction.objectStore(shelf).put(value, key),
      delete: (shelf, key) => void transaction.objectStore(shelf).delete(key),
    });
    underWay.add(transaction);
    for (const end of ["complete", "abort"])
      transaction.addEventListener(end, () => underWay.delete(transaction));
    transaction.oncomplete = () => resolve(result);
    transaction.onabort = () => reject(transaction.error);
    // The work's error comes before the abort's. Aborting fails only if the transaction has ended.
    result.catch(reject);
    result.catch(() => transaction.abort()).catch(() => {});
  });
}

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
