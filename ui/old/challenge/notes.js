/** What this browser remembers of a challenge, beside its games. */

import { recall, remember } from "../shared/memory.js";

/** @import { Challenge } from "./days.js" */

/**
 * @typedef {object} Notes
 * @property {boolean} [tried] so that deleting a game brings no new first try
 * @property {string[]} friends the fragments of their links, latest first
 * @property {number} [queen] her total
 */

const MOST_CHALLENGES = 200;
const MOST_FRIENDS = 12;

/** @param {Challenge} challenge */
const keyOf = ({ rules, seed }) => `${rules}.${seed}`;

/** @returns {Record<string, Notes | undefined>} */
const all = () => recall("challenges", {});

/** @param {Challenge} challenge @returns {Notes} */
export function notesOn(challenge) {
  return all()[keyOf(challenge)] ?? { friends: [] };
}

/** @param {Challenge} challenge @param {Partial<Notes>} changes */
export function note(challenge, changes) {
  const others = Object.entries(all()).filter(([key]) => key !== keyOf(challenge));
  const latest = [keyOf(challenge), { ...notesOn(challenge), ...changes }];
  remember("challenges", Object.fromEntries([latest, ...others.slice(0, MOST_CHALLENGES - 1)]));
}

/** @param {Challenge} challenge @param {string} fragment */
export function noteFriend(challenge, fragment) {
  note(challenge, {
    friends: [...new Set([fragment, ...notesOn(challenge).friends])].slice(0, MOST_FRIENDS),
  });
}
