/** What this browser knows of the server's games: its seats, and what it has seen there. */

import { signal } from "@preact/signals";
import { isSaved, recall, remember } from "./memory.ts";

/** Older games keep their token alone, under a key of their own, so that the list stays quick to write. */
const MOST_GAMES = 40;

export interface Remembered {
  /** When it was last touched. */
  at: number;
  token?: string;
  /** Over, or dismissed: not to be offered for resuming. */
  closed?: boolean;
  /** This browser has played there, and may since have lost its seat. */
  seated?: boolean;
  /** This browser has gone on to the rematch. */
  followed?: boolean;
  /** It has heard of the rematch. */
  told?: boolean;
  /** This is a rematch that it has yet to open. */
  invited?: boolean;
  /** How far the game was when it first saw the commitment. */
  sealed_seq?: number;
  /** As first seen while the game was not over. */
  commitment?: string;
  /** By player, as sent or first seen. */
  salts?: Record<string, string>;
  /** By player. */
  holds?: Record<string, { step: number; hold: number[] }>;
  /** Entries for real dice that have no answer yet. */
  queued?: unknown[];
}

/** It goes up whenever this page is given a seat. */
export const seatsTaken = signal(0);

/** Each game's id and what is known of it, latest first. */
export function knownGames() {
  return Object.entries(recall<Record<string, Remembered>>("games", {}));
}

export function recallGame(id: string): Remembered {
  return recall<Record<string, Remembered>>("games", {})[id] ?? recall(`past.${id}`, { at: 0 });
}

export function rememberGame(id: string, changes: Partial<Remembered>) {
  const others = knownGames().filter(([known]) => known !== id);
  const latest = [id, { ...recallGame(id), ...changes, at: Date.now() }];
  const oldest = others.splice(MOST_GAMES - 1);
  remember("games", Object.fromEntries([latest, ...others]));
  for (const [old, { at, token }] of oldest) {
    if (token) remember(`past.${old}`, { at, token, followed: true });
  }
  if (changes.token) seatsTaken.value = seatsTaken.peek() + 1;
}

/** Whether tokens outlive this page. */
export function keepsGames() {
  return isSaved("games");
}

/** A game's address. If its token cannot be stored, the address carries it. */
export function enterGame(id: string, token: string | null) {
  if (token) rememberGame(id, { token });
  return `/g/${id}${token && !keepsGames() ? `#token=${token}` : ""}`;
}
