/** A finished game without its moves: what a link carries, and what a history lists. */

export interface SeatResult {
  /** It stays the same through renames and rematches. A link does not carry it. */
  player?: string;
  name: string;
  bot: string | null;
  total: number;
  /** Null for a player who left. */
  rank: number | null;
  played_ms?: number;
  skips?: number;
  /** Packed. It and the figures below are known only with the sheet. */
  sheet?: string;
  turns?: number;
  yams?: number;
  bonuses?: boolean[];
  best_column?: number;
}

export interface GameResult {
  /** The game's name on every phone and in every club. */
  origin: string;
  /** It grows with each correction. */
  revision: number;
  /** When a sender last merged or separated one of its names; 0 if nobody has. */
  renamed_at: number;
  played_at: number;
  /** The players' own date, such as `2027-01-02`. */
  day: string;
  fingerprint: string;
  elapsed_ms: number;
  hinted: boolean;
  seats: SeatResult[];
}

/** A result that this phone keeps, of a game that it did not run. */
export interface Received extends GameResult {
  /** The rules' title, for a phone that lacks them. */
  title: string;
  /** Who sent it; empty if nobody is named. */
  from: string;
  /** The club's answer about this version: the import that took it in, or why it would not. */
  club?: { import_id: number | null; refusal?: string };
  /** A game that she played on this app's server. */
  server?: { id: string; next: string | null };
  /** A friend's challenge. `fragment` is her link's, from which her game is played again. */
  challenge?: { seed: string; rules: string; retry: boolean; fragment: string; earlier_names: string[] };
}

export const hasSheets = (game: GameResult) => game.seats.some((seat) => seat.sheet);

/** Asking for a rematch is an event, but corrects nothing. */
export const revisionOf = (game: { seq: number; next: string | null }) => game.seq - (game.next ? 1 : 0);

function contentOf({ day, played_at, elapsed_ms, hinted, seats }: GameResult) {
  const scores = seats.map(({ name, bot, total, rank, sheet }) => [name, bot, total, rank, sheet]);
  return JSON.stringify([scores, hinted, elapsed_ms, day, played_at]);
}

/**
 * Whether one version of a game replaces another. Any two versions are in the same order on every phone, so
 * the order in which links are opened makes no difference.
 */
export function replaces(version: GameResult, other: GameResult): boolean {
  const lead =
    version.revision - other.revision ||
    Number(hasSheets(version)) - Number(hasSheets(other)) ||
    version.renamed_at - other.renamed_at;
  return lead ? lead > 0 : contentOf(version) > contentOf(other);
}

/** Equal totals share a rank. A null total is that of a player who left. */
export function ranksOf(totals: (number | null)[]): (number | null)[] {
  return totals.map((total) =>
    total === null ? null : 1 + totals.filter((other) => other !== null && other > total).length,
  );
}
