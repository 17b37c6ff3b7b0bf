/** A game of the club, as its page, its form and the bin get it. */

import { request } from "../api.ts";
import type { KitData } from "../kit.ts";
import type { Sums } from "../sheet.tsx";

export interface Outline {
  date: string | null;
  /** The date in words. */
  day: string;
  title: string;
  rules: string;
  marks: string[];
  seats: { name: string; total: number; rank: number | null; bot: string | null }[];
}

export interface ClubGame extends Outline {
  abandoned: boolean;
  imported: boolean;
  app_dice: boolean;
  counts: boolean;
  challenge_day: string | null;
  duration: string | null;
  may_change: boolean;
  kit: KitData;
  /** By seat, before any rename or merge. */
  typed_names: string[];
  /** By seat. Null where only the total is known. */
  sheets: ({ written: Record<string, number>; sums: Sums } | null)[];
}

/** That of the page's address, if it has one. */
export const gameId = /^\/club\/games\/([^/]+)/.exec(location.pathname)?.[1];

export const loadGame = () => request<ClubGame>(`/api/club/games/${gameId}`);

/** The seats' numbers: best first, then those who left. */
export function byRank({ seats }: Outline) {
  const place = (seat: number) => seats[seat].rank ?? seats.length + 1;
  return [...seats.keys()].sort((one, other) => place(one) - place(other));
}
