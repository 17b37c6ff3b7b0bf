/** The store's shelves in IndexedDB. */

import { openDB } from "idb";
import { Refused } from "../rules/errors.js";
import { BUNDLES, dropBundle, makeBundle, readShelf } from "./bundles.js";

/** @import { IDBPDatabase, IDBPTransaction } from "idb" */
/** @import { Shelves, Work } from "../store.js" */

const NAME = "yam";
const SHELVES = ["summaries", "events", "secrets", "holds", "kits", "received", "deleted", BUNDLES];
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
  (database) => void database.createObjectStore("bundles"),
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
      return await transact(database, mode, work).catch(async (error) => {
        if (nameOf(error) !== "NotReadableError") throw error;
        // A long bundle is a file of its own, which the browser may have lost.
        await database.clear(BUNDLES);
        return transact(database, mode, work);
      });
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
function transact(database, mode, work) {
  return inTransaction(database, mode, (transaction) => {
    const shelf = (/** @type {string} */ name) => transaction.objectStore(name);
    // A write that fails aborts the transaction, which then gives the reason.
    const ignore = () => {};
    const written = (/** @type {string} */ name, /** @type {string} */ key, /** @type {Promise<unknown>} */ write) =>
      void Promise.all([write, dropBundle(transaction, name, key)]).catch(ignore);
    return work({
      get: (name, key) => shelf(name).get(key),
      has: async (name, key) => (await shelf(name).count(key)) > 0,
      all: (name) => readShelf(transaction, name, (parts) => makeBundles(database, name, parts)),
      keys: async (name) => (await shelf(name).getAllKeys()).map(String),
      summariesWith: (field, value) => shelf("summaries").index(field).getAll(value),
      refused: () => shelf("summaries").index("refused").getAll(),
      countUnsent: (fromMs, toMs) =>
        shelf("summaries")
          .index("sent")
          .count(IDBKeyRange.bound(["finished", 0, fromMs], ["finished", 0, toMs])),
      count: (name) => shelf(name).count(),
      put: (name, key, value) => written(name, key, shelf(name).put(value, key)),
      delete: (name, key) => written(name, key, shelf(name).delete(key)),
    });
  });
}

/**
 * One by one, so that no move waits long. Nobody waits for them.
 * @param {IDBPDatabase} database @param {string} shelf @param {number[]} parts
 */
async function makeBundles(database, shelf, parts) {
  try {
    for (const part of parts) {
      await pageReturns;
      await inTransaction(database, "readwrite", (transaction) => makeBundle(transaction, shelf, part));
    }
  } catch {
    // The phone may be full. The shelf itself can still be read.
  }
}

/**
 * @template Result
 * @param {IDBPDatabase} database @param {IDBTransactionMode} mode
 * @param {(transaction: import("./bundles.js").Open) => Promise<Result>} work
 */
async function inTransaction(database, mode, work) {
  // Relaxed: the system has the move, which outlives the browser, and no tap waits for the flash memory.
  const transaction = database.transaction(SHELVES, /** @type {"readwrite"} */ (mode), { durability: "relaxed" });
  underWay.add(transaction);
  try {
    const result = work(transaction);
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
