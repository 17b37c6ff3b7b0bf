/** The day's challenges, and the streak. The twin of `yam.Challenge.of_day`. A day is written `2026-03-14`. */

/** @import { Summary } from "../../engine/store.js" */

/** @typedef {{seed: string, rules: string}} Challenge `rules` names a built-in rule set */

const DAY_MS = 24 * 3600_000;
/** From the start of a date in Greenwich until it has ended everywhere. */
const DAY_SOMEWHERE_MS = 36 * 3600_000;

/** The date where this phone is. */
export function today(now = new Date()) {
  return dayAt(now.getTime() - now.getTimezoneOffset() * 60_000);
}

/** @param {number} ms */
const dayAt = (ms) => new Date(ms).toISOString().slice(0, 10);

/** @param {string} day @param {boolean} short @returns {Challenge} */
export function daily(day, short) {
  return short ? { seed: `${day}-short`, rules: "simple" } : { seed: day, rules: "reines" };
}

/** The day whose challenge this is, if any. @param {Partial<Challenge>} challenge */
export function dayOf({ seed = "", rules }) {
  const start = Date.parse(`${seed.slice(0, 10)}T00:00Z`);
  if (Number.isNaN(start)) return null;
  const right = daily(dayAt(start), seed.length > 10);
  return right.seed === seed && right.rules === rules ? dayAt(start) : null;
}

/** This phone's tries at a challenge, the first coming first. @param {Summary[]} games @param {Challenge} challenge */
export function triesAt(games, { seed, rules }) {
  return games
    .filter((game) => game.seed === seed && game.rules === rules)
    .sort((one, other) => Number(one.retry) - Number(other.retry) || one.created_at - other.created_at);
}

/** The try that stands for a challenge: her earliest score, else what she is at, else her last. @param {Summary[]} tries */
export function mainTry(tries) {
  const withStatus = (/** @type {string} */ wanted) => tries.find(({ status }) => status === wanted);
  return withStatus("finished") ?? withStatus("playing") ?? tries.at(-1);
}

/**
 * The days in a row on which she finished a first try at either challenge. Today may still be to come.
 * @param {Summary[]} games @param {string} day today
 */
export function streak(games, day) {
  const done = new Set();
  for (const game of games.filter(({ status, retry }) => status === "finished" && !retry)) {
    const its = dayOf(game);
    // A missed day cannot be made up from a friend's old link.
    if (its && game.created_at < Date.parse(its) + DAY_SOMEWHERE_MS) done.add(its);
  }
  const last = Date.parse(day) - (done.has(day) ? 0 : DAY_MS);
  let days = 0;
  while (done.has(dayAt(last - days * DAY_MS))) days++;
  return days;
}
