/** A club's results, from its server. */

import { request } from "../api.ts";
import { language } from "../i18n.ts";
import type { Titles } from "./pickers.tsx";
import type { Result } from "./result.ts";

/** A server that hangs is given up on, and the page offers to try again. */
const PATIENCE_MS = 12_000;

export interface ClubResult extends Result {
  /** The day in whose ranking it stands, for a finished first try at a day's challenge. */
  challenge_day?: string;
  /** Given only with a `player`. */
  app_dice?: boolean;
}

export interface ClubResults {
  /** In the order of play. */
  results: ClubResult[];
  rule_sets: Record<string, Record<string, { title: string; columns: string[] }>>;
  /** The one who was asked for. */
  player: { name: string; spellings: string[] } | null;
  without_games: string[];
  /** How many games have ended and are not among the results yet. */
  behind: number;
}

export type Query = {
  /** Adds the details of her seats. */
  player?: string;
  /** Keeps only the first tries at the days' challenges. */
  challenges?: "true";
  /** Spares the server from starting its solver, when nobody is about to look at luck. */
  reviewing?: "false";
};

export function clubResults(query: Query = {}, path = "/club/results", token?: string) {
  return request<ClubResults>(`${path}?${new URLSearchParams(query)}`, { timeoutMs: PATIENCE_MS, token });
}

export function titlesOf({ rule_sets }: ClubResults): Titles {
  return Object.fromEntries(
    Object.entries(rule_sets).map(([rules, words]) => [rules, words[language].title]),
  );
}

export const clubGameLink = (id: string) => `/club/games/${id}`;

export const clubPlayerLink = (name: string, query: Record<string, string> = {}) =>
  `/club/player?${new URLSearchParams({ name, ...query })}`;
