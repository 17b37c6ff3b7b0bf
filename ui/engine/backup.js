/** This device's games as one file, and back, a game at a time. See docs/programmers/formats.md. */

import { FORMAT, PHONE_FOLDER, contentsOf } from "./backup/contents.js";
import { ZipWriter } from "./backup/zip.js";
import { dayOf } from "./dates.js";
import { isId, keyOf, wholeGame } from "./live/stored.js";
import { Refused, asRefusal } from "./rules/errors.js";
import { isObject } from "./rules/fields.js";
import { checkKit } from "./rules/kit.js";
import { RuleSet } from "./rules/ruleset.js";
import { commitmentTo } from "./table/fair.js";
import { readRecord, recordOf } from "./table/record.js";
import { MAX_NAME, MAX_SEATS } from "./table/state.js";

/** @import { Part } from "./backup/contents.js" */
/** @import { Kit } from "./rules/ruleset.js" */
/** @import { Store, WholeGame } from "./store.js" */

/**
 * A game that was left out, with as much as can be read of who played it and when.
 * @typedef {{names: string[], day: string | null, code: string, details: Record<string, unknown>}} LeftOut
 */

/**
 * Something that a backup carries beside the games. What `restore` is given comes from a file.
 * @typedef {{save: (store: Store) => unknown, restore: (store: Store, saved: any) => unknown}} Carried
 */

/** @typedef {{carried?: Record<string, Carried>, onProgress?: (done: number, all: number) => void}} Options */

const LONGEST_STRETCH_MS = 30;
/** These would befall every game that follows. */
const STORAGE_FAILURES = ["storage_full", "storage_unreadable", "storage_newer"];

/** Reads stored games as records, and keeps the kits that they use. */
export class RecordReader {
  /** @type {Map<string, Kit>} */
  kits = new Map();
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** Null if the game is gone. An unfinished game's record has its secret. @param {string} id */
  async read(id) {
    const stored = await this.#store.load(id);
    if (!stored) return null;
    const { summary, secret, entries } = stored;
    const kit = this.kits.get(summary.kit) ?? (await this.#store.kit(summary.kit));
    if (!kit?.rules || (secret ? commitmentTo(secret) : null) !== entries[0].commitment)
      throw new Refused("phone_game_damaged");
    this.kits.set(summary.kit, kit);
    return recordOf(kit, summary.seats, secret, entries);
  }
}

/** Every game that can be read, as a zip. @param {Store} store @param {Options} [options] */
export async function saveBackup(store, { carried = {}, onProgress } = {}) {
  const [zip, reader, breathe] = [new ZipWriter(), new RecordReader(store), breather()];
  zip.add(`${PHONE_FOLDER}/backup.json`, JSON.stringify({ yam_backup: FORMAT }));
  for (const [name, { save }] of Object.entries(carried))
    zip.add(`${PHONE_FOLDER}/${name}.json`, JSON.stringify((await save(store)) ?? null));
  const ids = await store.ids();
  /** @type {LeftOut[]} */
  const leftOut = [];
  let saved = 0;
  for (const [place, id] of ids.entries()) {
    try {
      const record = await reader.read(id);
      if (record) zip.add(`games/${dayOfRecord(record)}-${id}.json`, JSON.stringify({ id, ...record }));
      if (record) saved++;
    } catch (error) {
      const refusal = aboutOneGame(error);
      const summary = await store.summary(id).catch(() => undefined);
      leftOut.push({ names: namesIn(summary), day: summary?.day ?? null, ...refusal });
    }
    onProgress?.(place + 1, ids.length);
    await breathe();
  }
  for (const [key, kit] of reader.kits) zip.add(`${PHONE_FOLDER}/rules/${key}.json`, JSON.stringify(kit));
  return { file: zip.finish(`yam-${dayOf(Date.now())}.zip`), saved, leftOut };
}

/** A few games as text, which `restore` takes too. @param {Store} store @param {string[]} ids */
export async function backupOf(store, ids) {
  const reader = new RecordReader(store);
  const games = [];
  for (const id of ids) {
    const record = await reader.read(id);
    if (record) games.push({ id, record });
  }
  return JSON.stringify({ yam_backup: 1, games, rule_sets: [...reader.kits.values()] });
}

/**
 * Take in a backup. Only a file that is no backup, or is past a limit, is refused whole.
 * @param {Store} store @param {Blob | string} file
 * @param {Options & {undelete?: boolean}} [options] `undelete` brings back the games that she deleted
 */
export async function restore(store, file, { carried = {}, onProgress, undelete = false } = {}) {
  const contents = await contentsOf(new Blob([file]));
  const isPhones = contents.kits.length > 0 || contents.carried.size > 0;
  if (!isPhones && contents.games[0]?.entry) throw new Refused("backup_of_a_club");
  /** @type {string[]} */
  const notRestored = [];
  for (const [name, { restore }] of Object.entries(carried)) {
    try {
      const saved = await contents.carried.get(name)?.read();
      if (saved !== undefined && saved !== null) await restore(store, saved);
    } catch (error) {
      aboutOneGame(error);
      notRestored.push(name);
    }
  }
  const [kits, breathe] = [await readKits(contents.kits), breather()];
  const counts = { added: 0, known: 0, deleted: 0 };
  /** @type {LeftOut[]} */
  const leftOut = [];
  for (const [place, part] of contents.games.entries()) {
    let record;
    try {
      record = await part.read();
      counts[await takeIn(store, record, kits, undelete)]++;
    } catch (error) {
      const day = dayOfRecord(record) ?? /\d{4}-\d\d-\d\d/.exec(part.name.split("/").at(-1) ?? "")?.[0];
      leftOut.push({ names: namesIn(record), day: day ?? null, ...aboutOneGame(error) });
    }
    onProgress?.(place + 1, contents.games.length);
    await breathe();
  }
  return { ...counts, leftOut, notRestored };
}

/** A refusal that stops nothing else. Any other is thrown on. @param {unknown} error */
export function aboutOneGame(error) {
  const refusal = asRefusal(error);
  if (STORAGE_FAILURES.includes(refusal.code)) throw refusal;
  return refusal.toJSON();
}

/** @param {any} game a summary or a record, which may be damaged @returns {string[]} */
function namesIn(game) {
  const seats = Array.isArray(game?.seats) ? game.seats.slice(0, MAX_SEATS) : [];
  return seats.flatMap((/** @type {any} */ seat) =>
    typeof seat?.name === "string" ? [seat.name.slice(0, MAX_NAME)] : [],
  );
}

/** @param {any} record which may be damaged */
function dayOfRecord(record) {
  const { at, zone } = record?.events?.[0] ?? {};
  return Number.isInteger(at) && Math.abs(at) < 1e14 ? dayOf(at, zone) : null;
}

/** Gives a function to await in a long loop, which lets the page draw from time to time. */
function breather() {
  let since = performance.now();
  return async () => {
    // A hidden page has nothing to draw, and its timers ring once a second at best.
    if (globalThis.document?.hidden || performance.now() - since < LONGEST_STRETCH_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    since = performance.now();
  };
}

/** @typedef {Map<string, {kit: Kit, key: string, rules: RuleSet}>} Kits by the key of their `rules` */

/** A damaged kit is left out, so that only its games are refused. @param {Part[]} parts */
async function readKits(parts) {
  /** @type {Kits} */
  const kits = new Map();
  for (const part of parts) {
    try {
      const kit = checkKit(await part.read());
      kits.set(keyOf(kit.rules), { kit, key: keyOf(kit), rules: new RuleSet(kit) });
    } catch (error) {
      asRefusal(error);
    }
  }
  return kits;
}

/**
 * @param {Store} store @param {any} record @param {Kits} kits @param {boolean} undelete
 * @returns {Promise<"added" | "known" | "deleted">}
 */
async function takeIn(store, record, kits, undelete) {
  if (!isId(record?.id) || !isObject(record.rules)) throw new Refused("not_a_record");
  const found = kits.get(keyOf(record.rules));
  if (!found) throw new Refused("backup_lacks_rules");
  const game = wholeGame(record.id, found.kit, found.key, readRecord(record, found.rules));
  const outcome = await store.bringBack(game, undelete);
  return outcome === "taken" ? merge(store, game) : outcome;
}

/**
 * Store what the game adds to the one that the store has.
 * @param {Store} store @param {WholeGame} game @returns {Promise<"added" | "known">}
 */
async function merge(store, game) {
  const { summary, entries } = game;
  const known = await new RecordReader(store).read(summary.id).catch((error) => void aboutOneGame(error));
  if (!known) {
    await store.replace(game); // Ours is damaged, and the backup's is whole.
    return "added";
  }
  const shared = Math.min(entries.length, known.events.length);
  const alike = JSON.stringify(entries.slice(0, shared)) === JSON.stringify(known.events.slice(0, shared));
  if (!alike || keyOf(known.rules) !== keyOf(game.kit.rules)) throw new Refused("game_differs");
  if (shared === entries.length) return "known";
  const { kit } = (await store.summary(summary.id)) ?? summary;
  return (await store.append(shared, { ...summary, kit }, entries.slice(shared))) ? "added" : merge(store, game);
}
