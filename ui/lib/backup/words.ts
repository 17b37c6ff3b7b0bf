/** Naming the games that were left out of a backup, or of a club. */

import { _, dateInWords } from "../i18n.ts";

const MOST_NAMED = 5;

export interface Mishap {
  names: string[];
  day: string | null;
  reason: string;
}

function named({ names, day, reason }: Mishap) {
  const date = new Date(`${day}T12:00`);
  const game = [names.join(", "), Number.isNaN(date.getTime()) ? "" : dateInWords(date)].filter(Boolean);
  return _("{game}: {reason}", { game: game.join(" · ") || _("Unknown players"), reason });
}

/** A line for each of the first few. */
export function mishapLines(mishaps: Mishap[]) {
  return [...mishaps.slice(0, MOST_NAMED).map(named), ...(mishaps.length > MOST_NAMED ? ["…"] : [])];
}
