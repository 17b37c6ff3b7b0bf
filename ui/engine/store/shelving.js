/** How a game lies on the shelves: its events in pages, beside its summary, its secret and its kit. */

import { dayOf, isAhead } from "../dates.js";
import { Refused } from "../rules/errors.js";

/** @import { DatedSummary, Summary, Transaction, WholeGame } from "../store.js" */
/** @import { Entry } from "../table/events.js" */

/** A page is small enough to rewrite at each move, and a long game takes few reads. Part of the format. */
const PAGE_EVENTS = 64;

/** @param {Summary} summary */
export const isReadable = (summary) => Array.isArray(summary?.seats) && Number.isFinite(summary.created_at);

/** @param {string} text */
export function parseStored(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refused("phone_game_damaged");
  }
}

/**
 * A game from the future stands where it was first noticed. Its own time is kept, as it may be today's clock
 * that is wrong.
 * @param {Summary & {day?: string}} summary @param {number} nowMs @returns {DatedSummary}
 */
export function withDate(summary, nowMs) {
  if (!isAhead(summary.created_at, nowMs))
    return Object.assign(summary, { played_at: summary.created_at, day: summary.day ?? dayOf(summary.created_at) });
  const noticedAt = summary.noticed_at ?? nowMs;
  return { ...summary, played_at: noticedAt, day: dayOf(noticedAt) };
}

/** @param {number} seq */
export const pageOf = (seq) => Math.floor((seq - 1) / PAGE_EVENTS);

/** @param {string} id @param {number} page */
export const pageKey = (id, page) => `${id}/${page}`;

/** @param {string} id @param {number} afterSeq @param {number} lastSeq */
export function pageKeys(id, afterSeq, lastSeq) {
  const first = pageOf(afterSeq + 1);
  return Array.from({ length: pageOf(lastSeq) - first + 1 }, (_, offset) => pageKey(id, first + offset));
}

/** @param {Transaction} open @param {string} id @param {Entry[]} entries from the start of a page */
export function putEvents(open, id, entries) {
  for (let at = 0; at < entries.length; at += PAGE_EVENTS)
    open.put(
      "events",
      pageKey(id, pageOf(entries[at].seq)),
      JSON.stringify(entries.slice(at, at + PAGE_EVENTS)),
    );
}

/** @param {Transaction} open @param {WholeGame} game */
export async function addGame(open, game) {
  const { summary, kit } = game;
  const [taken, hasKit] = await Promise.all([
    open.has("summaries", summary.id),
    open.has("kits", summary.kit),
  ]);
  if (taken) return false;
  if (!hasKit) open.put("kits", summary.kit, JSON.stringify(kit));
  putGame(open, game);
  return true;
}

/** @param {Transaction} open @param {WholeGame} game */
export function putGame(open, { summary, secret, entries }) {
  open.put("secrets", summary.id, secret);
  putEvents(open, summary.id, entries);
  open.put("summaries", summary.id, summary);
}
