/** What this browser remembers. Storage may be full or forbidden, and the game must go on all the same. */

/** Older games keep their token alone, under a key of their own, so that the list stays quick to write. */
const MOST_GAMES = 40;

/** A game left for longer is still there to resume, but no longer calls anyone or holds anything up. */
export const EVENING_MS = 3 * 3600_000;

/**
 * @typedef {object} Remembered
 * @property {number} at when it was last touched
 * @property {string} [token]
 * @property {boolean} [closed] over, or dismissed: not to be offered for resuming
 * @property {boolean} [seated] this browser has played there, and may since have lost its seat
 * @property {boolean} [followed] this browser has gone on to the rematch
 * @property {boolean} [told] it has heard of the rematch
 * @property {boolean} [invited] this is a rematch that it has yet to open
 * @property {number} [sealed_seq] how far the game was when it first saw the commitment
 * @property {string} [commitment] as first seen while the game was not over
 * @property {Record<string, string>} [salts] by player, as sent or first seen
 * @property {Record<string, {step: number, hold: number[]}>} [holds] by player
 * @property {import("../table/pending.js").Move[]} [queued] entries for real dice that have no answer yet
 */

/** What could not be stored, for the life of this page. @type {Map<string, string>} */
const unsaved = new Map();

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function recall(key, fallback) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`yam.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`yam.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}

/** The first of the names last played under. */
export function ownName() {
  return recall("names", [""]).at(0) ?? "";
}

/** It never replaces a list of friends. @param {string} name */
export function rememberOwnName(name) {
  if (recall("names", []).length < 2) remember("names", [name]);
}

/** Each game's id and what is known of it, latest first. @returns {[string, Remembered][]} */
export function knownGames() {
  return Object.entries(recall("games", {}));
}

/** @param {string} id @returns {Remembered} */
export function recallGame(id) {
  return knownGames().find(([known]) => known === id)?.[1] ?? recall(`past.${id}`, { at: 0 });
}

/** @param {string} id @param {Partial<Remembered>} changes */
export function rememberGame(id, changes) {
  const others = knownGames().filter(([known]) => known !== id);
  const latest = [id, { ...recallGame(id), ...changes, at: Date.now() }];
  const oldest = others.splice(MOST_GAMES - 1);
  remember("games", Object.fromEntries([latest, ...others]));
  for (const [old, { at, token }] of oldest)
    if (token) remember(`past.${old}`, { at, token, followed: true });
  if (changes.token) dispatchEvent(new Event("yam-seated"));
}

/**
 * A game's address. If its token cannot be stored, the address carries it.
 * @param {string} id
 * @param {string | null} token
 */
export function enterGame(id, token) {
  if (token) rememberGame(id, { token });
  return `/g/${id}${token && unsaved.has("games") ? `#token=${token}` : ""}`;
}

/** Whether tokens outlive this page. */
export function keepsGames() {
  return !unsaved.has("games");
}
