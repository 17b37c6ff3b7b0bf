/** A game as the store takes it: its id, its kit's key and its summary. */

import { dayOf } from "../dates.js";
import { Refused } from "../rules/errors.js";
import { isObject } from "../rules/fields.js";
import { digestOf } from "../table/fair.js";
import { originOf, sheetFigures } from "../table/result.js";
import { isRematched, ranks } from "../table/state.js";

/** @import { Kit } from "../rules/ruleset.js" */
/** @import { Summary, WholeGame } from "../store.js" */
/** @import { Game } from "../table/game.js" */
/** @import { Table } from "../table/state.js" */

/** @param {Uint8Array} bytes */
function idFrom(bytes) {
  return btoa(String.fromCharCode(...bytes.slice(0, 16)))
    .slice(0, 22)
    .replaceAll("+", "-")
    .replaceAll("/", "_");
}

export const newId = () => idFrom(crypto.getRandomValues(new Uint8Array(16)));

/** @param {unknown} id @returns {id is string} */
export const isId = (id) => typeof id === "string" && /^[\w-]{22}$/.test(id);

/**
 * A rematch's id follows from the record, so a backup keeps an evening linked. The time is in it because two
 * phones that share a game would play different rematches.
 * @param {string} id @param {Table} table
 */
export function nextId(id, table) {
  return isRematched(table) ? idFrom(digestOf(`rematch ${id} ${table.rematchedAtMs}`)) : null;
}

/** The same for equal JSON values, whatever the order of their keys. @param {unknown} value */
export function keyOf(value) {
  const sorted = (/** @type {string} */ _, /** @type {unknown} */ item) =>
    isObject(item)
      ? Object.fromEntries(Object.entries(item).sort(([one], [other]) => (one < other ? -1 : 1)))
      : item;
  try {
    return idFrom(digestOf(JSON.stringify(value, sorted)));
  } catch {
    throw new Refused("too_complex");
  }
}

/** A name may be mended days after the end. @param {Table} table */
const lastWriteAt = ({ recent, atMs }) => recent.filter(({ type }) => type === "write").pop()?.at ?? atMs;

/** @param {string} id @param {string} kitKey @param {Table} table @returns {Summary} */
export function summaryOf(id, kitKey, table) {
  const ranked = ranks(table);
  const firstSeats = table.seats.filter((seat) => !seat.cameAfterEnd);
  return {
    id,
    origin: originOf(table.createdAtMs, table.commitment, firstSeats),
    kit: kitKey,
    rules: table.rules.name,
    fingerprint: table.rules.fingerprint,
    settings: table.settings,
    status: table.status,
    round: table.round,
    created_at: table.createdAtMs,
    updated_at: table.atMs,
    elapsed_ms: table.elapsedMs,
    seq: table.seq,
    next: nextId(id, table),
    hinted: table.seats.some((seat) => seat.hinted),
    sent_seq: 0,
    ...(table.seed && { seed: table.seed, retry: table.retry }),
    ...(table.seed && table.status === "finished" && { finished_at: lastWriteAt(table) }),
    seats: table.seats.map(({ player, name, bot, left, playedMs, skips, position: { sheet } }, number) => ({
      player,
      name,
      bot,
      total: sheet.total,
      rank: ranked[number],
      left,
      turns: sheet.size,
      ...(table.status === "finished" && !left && { ...sheetFigures(sheet), played_ms: playedMs, skips }),
    })),
  };
}

/**
 * @param {string} id @param {Kit} kit @param {string} kitKey @param {Game} game with all its entries
 * @returns {WholeGame}
 */
export function wholeGame(id, kit, kitKey, { table, secret, entries }) {
  const summary = { ...summaryOf(id, kitKey, table), day: dayOf(table.createdAtMs, table.zone) };
  return { summary, kit, secret, entries };
}
