/** What this browser remembers of a challenge, beside its games. */

import { Fields } from "../../engine/rules/fields.js";
import { recall, remember } from "../memory.ts";
import type { Challenge } from "./days.ts";

export interface Notes {
  /** So that deleting a game brings no new first try. */
  tried?: boolean;
  /** The queen's total. */
  queen?: number;
}

const MOST_CHALLENGES = 200;

const keyOf = ({ rules, seed }: Challenge) => `${rules}.${seed}`;

export const allNotes = () => recall<Record<string, Notes>>("challenges", {});

export const notesOn = (challenge: Challenge): Notes => allNotes()[keyOf(challenge)] ?? {};

function keep(latestFirst: [string, Notes][]) {
  remember("challenges", Object.fromEntries(latestFirst.slice(0, MOST_CHALLENGES)));
}

export function note(challenge: Challenge, changes: Notes) {
  const others = Object.entries(allNotes()).filter(([key]) => key !== keyOf(challenge));
  keep([[keyOf(challenge), { ...notesOn(challenge), ...changes }], ...others]);
}

export function restoreNotes(saved: unknown) {
  const fields = new Fields(saved, "challenges");
  const all = new Map(Object.entries(allNotes()));
  for (const key of Object.keys(saved as object).slice(0, MOST_CHALLENGES)) {
    const theirs = fields.table(key);
    const queen = theirs.has("queen") ? theirs.integer("queen", -1e6, 1e6) : undefined;
    all.set(key, { queen, ...all.get(key), tried: all.get(key)?.tried || theirs.flag("tried") });
  }
  keep([...all]);
}
