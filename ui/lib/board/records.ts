/** The records that some games hold, and those that one game has just broken. */

import { type CountedGame, countedGames, firstTries, isContested } from "./games.ts";
import type { Result } from "./result.ts";

const KINDS = ["best", "fastest", "yams", "streak", "margin", "column", "worst"] as const;
export type Kind = (typeof KINDS)[number];

export interface Feat {
  kind: Kind;
  /** Milliseconds for `fastest`. */
  value: number;
  players: string[];
  result: Result;
  /** The record before that game, if there was one. */
  beaten: number | null;
}

/** Games come in the order of play. */
export function records(games: readonly CountedGame[]): Feat[] {
  const held = new Map<string, Feat>();
  const streaks = new Map<string, number>();
  for (const game of games) {
    const { result, people } = game;
    const attempt = (kind: Kind, value: number, ...players: string[]) =>
      // Each size of table has its own fastest game.
      contend(held, kind === "fastest" ? `${kind} ${players.length}` : kind, kind, value, players, result);
    for (const [name, seat] of people) {
      if (isContested(game)) streaks.set(name, seat.rank === 1 ? (streaks.get(name) ?? 0) + 1 : 0);
      const streak = streaks.get(name) ?? 0;
      attempt("best", seat.total, name);
      attempt("worst", seat.total, name);
      if (seat.yams) attempt("yams", seat.yams, name);
      if (seat.best_column !== undefined) attempt("column", seat.best_column, name);
      if (streak > 1) attempt("streak", streak, name);
    }
    const [[winner, first], runnerUp] = people;
    const margin = runnerUp && first.rank === 1 ? first.total - runnerUp[1].total : 0;
    if (margin) attempt("margin", margin, winner);
    if (result.elapsed_ms && people.size === result.seats.length) {
      attempt("fastest", result.elapsed_ms, ...people.keys());
    }
  }
  return [...held.values()].sort(
    (one, other) =>
      KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind) || other.players.length - one.players.length,
  );
}

/** What a game broke and still holds. A first game breaks nothing, and challenges have only best scores. */
export function brokenRecords(
  results: readonly Result[],
  id: string,
): { everyones: Feat[]; personal: Feat[] } {
  const played = results.find((result) => result.id === id);
  const comparable = played?.seed ? firstTries(results) : countedGames(results);
  const games = comparable.filter(({ result }) => result.rules === played?.rules);
  const fell = (feat: Feat) => feat.result.id === id && feat.beaten !== null;
  const isAnnounced = ({ kind }: Feat) => (played?.seed ? kind === "best" : kind !== "worst");
  const everyones = records(games).filter(fell).filter(isAnnounced);
  const topScorer = everyones.find((feat) => feat.kind === "best")?.players[0];
  const personal = personalBests(games).filter((feat) => fell(feat) && feat.players[0] !== topScorer);
  return { everyones, personal };
}

function personalBests(games: readonly CountedGame[]): Feat[] {
  const held = new Map<string, Feat>();
  for (const { result, people } of games) {
    for (const [name, seat] of people) contend(held, name, "best", seat.total, [name], result);
  }
  return [...held.values()];
}

/** An equalled record stays with whoever set it. */
function contend(
  held: Map<string, Feat>,
  key: string,
  kind: Kind,
  value: number,
  players: string[],
  result: Result,
) {
  const old = held.get(key);
  const lowestWins = kind === "fastest" || kind === "worst";
  if (old && (lowestWins ? value >= old.value : value <= old.value)) return;
  const beaten = old?.result === result ? old.beaten : (old?.value ?? null);
  held.set(key, { kind, value, players, result, beaten });
}
