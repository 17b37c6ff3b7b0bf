/** The day's challenges, and the streak. The twin of `yam.Challenge.of_day`. A day is written `2026-03-14`. */

import type { Summary } from "../../engine/store.js";

export interface Challenge {
  seed: string;
  /** The name of a built-in rule set. */
  rules: string;
}

const DAY_MS = 24 * 3600_000;
/** From the start of a date in Greenwich until it has ended everywhere. */
const DAY_SOMEWHERE_MS = 36 * 3600_000;

const dayAt = (ms: number) => new Date(ms).toISOString().slice(0, 10);

export function daily(day: string, short: boolean): Challenge {
  return short ? { seed: `${day}-short`, rules: "simple" } : { seed: day, rules: "reines" };
}

export const isSame = (one: Partial<Challenge> | undefined, other: Challenge) =>
  one?.seed === other.seed && one.rules === other.rules;

/** The day whose challenge this is, if any. */
export function dayOfChallenge(challenge: Partial<Challenge>) {
  const { seed = "" } = challenge;
  const start = Date.parse(`${seed.slice(0, 10)}T00:00Z`);
  if (Number.isNaN(start)) return null;
  return isSame(challenge, daily(dayAt(start), seed.length > 10)) ? dayAt(start) : null;
}

/** The days in a row on which she finished a first try at either challenge. Today may still be to come. */
export function streak(summaries: Summary[], today: string) {
  const done = new Set<string>();
  for (const game of summaries.filter(({ seed, status, retry }) => seed && status === "finished" && !retry)) {
    const day = dayOfChallenge(game);
    // A missed day cannot be made up, from a friend's old link or by coming back to a try.
    if (day && (game.finished_at ?? game.updated_at) < Date.parse(day) + DAY_SOMEWHERE_MS) done.add(day);
  }
  const last = Date.parse(today) - (done.has(today) ? 0 : DAY_MS);
  let days = 0;
  while (done.has(dayAt(last - days * DAY_MS))) days++;
  return days;
}
