/** A game that is over, in the one form that a phone and a club both give to the board. */

export interface Result {
  id: string;
  /** When it began, in milliseconds. It gives the order of play. */
  at: number;
  /** The players' own date, as `2026-03-14`. Null if nobody wrote it down. */
  day: string | null;
  /** The fingerprint of its rule set. */
  rules: string;
  /** In the table's order. */
  seats: Seat[];
  elapsed_ms?: number;
  /** A challenge's. */
  seed?: string | null;
  retry?: boolean;
  hinted?: boolean;
  abandoned?: boolean;
  /** It has a date, but no time of day. */
  paper?: boolean;
  title?: string;
  /** A box was emptied after its end. It counts as it ended, until the box is written again. */
  reopened?: boolean;
}

export interface Seat {
  /** Her present name, after renames and merges. */
  name: string;
  bot?: string | null;
  total: number;
  /** Null if she left, or if the game was abandoned. */
  rank: number | null;
  /** Known only with the sheet. Extra Yams are among them. */
  yams?: number;
  /** Known only with a sheet of several columns. */
  best_column?: number;
  // Only a player's own card needs the rest.
  bonuses?: boolean[];
  played_ms?: number;
  turns?: number;
  skips?: number;
  luck?: number;
  lost?: number;
}

/** Best first, then those who left. */
export function standing({ seats }: Result): Seat[] {
  const place = (seat: Seat) => seat.rank ?? seats.length + 1;
  return [...seats].sort((one, other) => place(one) - place(other));
}

export function inOrderOfPlay<Played extends Result>(results: readonly Played[]): Played[] {
  return [...results].sort((one, other) => one.at - other.at || (one.id < other.id ? -1 : 1));
}
