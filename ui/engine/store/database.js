/** The store's shelves in IndexedDB. */

import { openDB } from "idb";
import { Refused } from "../rules/errors.js";

/** @import { IDBPDatabase, IDBPTransaction } from "idb" */
/** @import { Shelves, Work } from "../store.js" */

const NAME = "yam";
const SHELVES = ["summaries", "events", "secrets", "holds", "kits", "received", "deleted"];
/** Safari's IndexedDB fails for some seconds after the phone wakes. */
const PATIENCE_MS = 30_000;
const LONGEST_PAUSE_MS = 500;
/** The failures that waiting does not mend, by the name of their error. @type {Record<string, string>} */
const LASTING_FAILURES = {
  QuotaExceededError: "storage_full",
  VersionError: "storage_newer",
  NotReadableError: "phone_game_damaged",
};

/**
 * Each step takes the format one version up. Add to them; never change one.
 * @type {((database: IDBPDatabase, upgrading: IDBPTransaction<unknown, string[], "versionchange">) => void)[]}
 */
const UPGRADES = [
  (database) => {
    for (const shelf of ["summaries", "events", "secrets", "holds", "kits"])
      database.createObjectStore(shelf);
  },
  (database, upgrading) => {
    for (const shelf of ["received", "deleted"]) database.createObjectStore(shelf);
    const summaries = upgrading.objectStore("summaries");
    for (const field of ["status", "seed"]) summaries.createIndex(field, field);
    summaries.createIndex("refused", "club_refusal.seq");
    summaries.createIndex("sent", ["status", "sent_seq", "updated_at"]);
  },
];

/** @type {Set<{abort: () => void}>} */
const underWay = new Set();
/** @type {Promise<unknown> | null} */
let pageReturns = null;

// Safari freezes a page that Back may return to, and any transaction of it would hold up every other page.
globalThis.addEventListener?.("pagehide", ({ persisted }) => {
  if (!persisted) return;
  pageReturns = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  underWay.forEach(abort);
});

/** Null where IndexedDB is forbidden. @returns {Promise<Shelves | null>} */
export async function openDatabase() {
  const database = new Database();
  try {
    if (!globalThis.indexedDB) return null;
    await database.connection();
  } catch (error) {
    if (nameOf(error) === "SecurityError") return null;
    if (nameOf(error) === "VersionError") throw new Refused("storage_newer");
    // Any other failure may pass. Playing on in memory would look like the loss of every game.
  }
  return database;
}

class Database {
  lasting = true;
  outlivesPage = true;
  /** @type {Promise<IDBPDatabase> | null} */
  #connection = null;

  connection() {
    return (this.#connection ??= connect());
  }

  /**
   * Safari drops the connection of a page that slept, so a failure is tried again on a new one.
   * @template Result @param {IDBTransactionMode} mode @param {Work<Result>} work
   */
  async run(mode, work) {
    // The pauses are added up, as the time of day would also count while the phone sleeps.
    for (let pauseMs = 0, waitedMs = 0; ; pauseMs = Math.min(2 * pauseMs + 25, LONGEST_PAUSE_MS)) {
      try {
        return await this.#attempt(mode, work);
      } catch (error) {
        if (isWorksOwn(error)) throw error;
        const code = LASTING_FAILURES[nameOf(error)];
        if (code || waitedMs >= PATIENCE_MS) throw new Refused(code ?? "storage_unreadable");
      }
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
      waitedMs += pauseMs;
    }
  }

  /** @template Result @param {IDBTransactionMode} mode @param {Work<Result>} work */
  async #attempt(mode, work) {
    const connection = this.connection();
    try {
      const database = await connection;
      await pageReturns;
      return await transact(database, mode, work);
    } catch (error) {
      if (isWorksOwn(error)) throw error;
      if (this.#connection === connection) this.#connection = null;
      connection.then((database) => database.close()).catch(() => {});
      throw error;
    }
  }
}

/** @param {unknown} error */
const nameOf = (error) => /** @type {Error | null} */ (error)?.name ?? "";

/** A refusal, such as a bad name, or a fault in the code. @param {unknown} error */
const isWorksOwn = (error) => error instanceof Refused || error instanceof TypeError;

async function connect() {
  const database = await openDB(NAME, UPGRADES.length, {
    upgrade(upgraded, oldVersion, _newVersion, upgrading) {
      for (const step of UPGRADES.slice(oldVersion)) step(upgraded, upgrading);
    },
    // A newer version of the app waits for every tab to let go.
    blocking: () => database.close(),
  });
  return database;
}

/**
 * @template Result
 * @param {IDBPDatabase} database @param {IDBTransactionMode} mode @param {Work<Result>} work
 * @returns {Promise<Result>}
 */
async function transact(database, mode, work) {
  // Relaxed: the system has the move, which outlives the browser, and no tap waits for the flash memory.
  const transaction = database.transaction(SHELVES, /** @type {"readwrite"} */ (mode), { durability: "relaxed" });
  const shelf = (/** @type {string} */ name) => transaction.objectStore(name);
  // A write that fails aborts the transaction, which then gives the reason.
  const ignore = () => {};
  underWay.add(transaction);
  try {
    const result = work({
      get: (name, key) => shelf(name).get(key),
      has: async (name, key) => (await shelf(name).count(key)) > 0,
      all: (name) => readInParts(shelf(name)),
      keys: async (name) => (await shelf(name).getAllKeys()).map(String),
      summariesWith: (field, value) => shelf("summaries").index(field).getAll(value),
      refused: () => shelf("summaries").index("refused").getAll(),
      countUnsent: (fromMs, toMs) =>
        shelf("summaries")
          .index("sent")
          .count(IDBKeyRange.bound(["finished", 0, fromMs], ["finished", 0, toMs])),
      count: (name) => shelf(name).count(),
      put: (name, key, value) => void shelf(name).put(value, key).catch(ignore),
      delete: (name, key) => void shelf(name).delete(key).catch(ignore),
    });
    await Promise.all([result.then(() => commit(transaction)), transaction.done]);
    return result;
  } catch (error) {
    abort(transaction);
    throw error;
  } finally {
    underWay.delete(transaction);
  }
}

/** By itself it would first wait for the answer to each write. @param {{commit: () => void}} transaction */
function commit(transaction) {
  try {
    transaction.commit();
  } catch {
    // It has ended, or this browser commits only by itself.
  }
}

/** @param {{abort: () => void}} transaction */
function abort(transaction) {
  try {
    transaction.abort();
  } catch {
    // It has ended, or is committing.
  }
}

/** Ids are random, so these keys cut a shelf into even parts. */
const CUTS = [..."7FNVcks"];

/**
 * The page decodes each part while the browser reads the next, which saves a quarter of the time.
 * @param {{getAll: (range: IDBKeyRange) => Promise<any[]>}} shelf
 */
async function readInParts(shelf) {
  const ranges = ["", ...CUTS].map((first, place) =>
    CUTS[place] ? IDBKeyRange.bound(first, CUTS[place], false, true) : IDBKeyRange.lowerBound(first),
  );
  return (await Promise.all(ranges.map((range) => shelf.getAll(range)))).flat();
}
