/**
 * Reading a long shelf whole. IndexedDB is slow for each value that it gives, so each part of the shelf is also
 * kept as one text, its bundle. A write drops its part's bundle, and the next reading has it made again.
 */

/** @import { IDBPTransaction } from "idb" */

export const BUNDLES = "bundles";
/** The shelves that a history lists. */
const BUNDLED = ["summaries", "received"];
/** A shorter shelf is read quickly enough as it is. */
const FEWEST_BUNDLED = 1000;

/** Ids are random, so their first letters cut a shelf into even parts. Part of the format. */
const FIRST_KEYS = ["", ..."0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"];

/** @typedef {IDBPTransaction<unknown, string[], "readwrite">} Open */

/** @param {string} shelf @param {number} part */
const bundleKey = (shelf, part) => `${shelf}/${part}`;

/** @param {number} part */
function keysOf(part) {
  const [first, next] = FIRST_KEYS.slice(part);
  return next ? IDBKeyRange.bound(first, next, false, true) : IDBKeyRange.lowerBound(first);
}

/** To go with each write, in its transaction. @param {Open} transaction @param {string} shelf @param {string} key */
export async function dropBundle(transaction, shelf, key) {
  if (!BUNDLED.includes(shelf)) return;
  const part = FIRST_KEYS.filter((first) => first <= key).length - 1;
  await transaction.objectStore(BUNDLES).delete(bundleKey(shelf, part));
}

/**
 * In the order of the keys.
 * @param {Open} transaction @param {string} shelf @param {(parts: number[]) => void} onMissing
 * @returns {Promise<any[]>}
 */
export async function readShelf(transaction, shelf, onMissing) {
  const [values, bundles] = [transaction.objectStore(shelf), transaction.objectStore(BUNDLES)];
  const isBundled = BUNDLED.includes(shelf) && (await bundles.count(IDBKeyRange.bound(`${shelf}/`, `${shelf}/~`)));
  if (!isBundled) {
    const all = await values.getAll();
    if (BUNDLED.includes(shelf) && all.length >= FEWEST_BUNDLED)
      onMissing([...FIRST_KEYS.keys()]);
    return all;
  }
  /** @type {number[]} */
  const missing = [];
  async function readPart(/** @type {number} */ part) {
    const bundled = parsed(await bundles.get(bundleKey(shelf, part)));
    if (!bundled) missing.push(part);
    return bundled ?? values.getAll(keysOf(part));
  }
  const parts = await Promise.all([...FIRST_KEYS.keys()].map(readPart));
  onMissing(missing);
  return parts.flat();
}

/** @param {string} [bundle] @returns {any[] | undefined} */
function parsed(bundle) {
  try {
    return bundle ? JSON.parse(bundle) : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Open} transaction @param {string} shelf @param {number} part */
export async function makeBundle(transaction, shelf, part) {
  const values = await transaction.objectStore(shelf).getAll(keysOf(part));
  await transaction.objectStore(BUNDLES).put(JSON.stringify(values), bundleKey(shelf, part));
}
