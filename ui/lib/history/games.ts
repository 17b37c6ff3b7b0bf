/** One history, from the games that this phone ran and the results that it received. */

import { fold } from "../../engine/rules/text.js";
import type { DatedSummary } from "../../engine/store.js";
import type { Result } from "../board/result.ts";
import { type Merge, type Person, peopleBy } from "../names/merges.ts";
import { type GameResult, type Received, revisionOf, type SeatResult } from "./result.ts";

/** What a game calls a player who gave no name, in each language. */
export const UNNAMED = ["Me", "Moi"];

export interface Stored {
  summaries: DatedSummary[];
  received: Received[];
}

export interface Naming {
  merges: Merge[];
  /** Whose phone it is; empty if she has not said. */
  owner: string;
}

/** Its seats bear the names that people go by now. */
export interface Game extends GameResult {
  status: string;
  /** This phone's own record. A later correction from elsewhere may have replaced its result. */
  own?: DatedSummary;
  received?: Received;
  challenge?: { seed: string; rules: string; retry: boolean };
}

function named(seats: SeatResult[], personOf: (name: string) => Person) {
  const people = seats.map(({ name }) => personOf(name));
  if (people.every(({ renamed_at }) => !renamed_at)) return { seats, renamed_at: 0 };
  return {
    seats: seats.map((seat, place) => (seat.bot ? seat : { ...seat, name: people[place].name })),
    renamed_at: Math.max(...people.map(({ renamed_at }) => renamed_at)),
  };
}

/** A link has no name twice in a game. If two seats have been merged into one person, it takes the typed names. */
export function withDistinctNames(game: Game): Game {
  const isDistinct = new Set(game.seats.map(({ name }) => fold(name))).size === game.seats.length;
  return isDistinct ? game : { ...game, seats: (game.received ?? game.own ?? game).seats };
}

function ownGame(own: DatedSummary, personOf: (name: string) => Person): Game {
  const { id, origin = id, played_at, day, fingerprint, elapsed_ms, hinted, status, seed, rules } = own;
  const { seats, renamed_at } = named(own.seats, personOf);
  const challenge = seed ? { seed, rules, retry: Boolean(own.retry) } : undefined;
  const revision = revisionOf(own);
  return {
    origin,
    revision,
    renamed_at,
    played_at,
    day,
    fingerprint,
    elapsed_ms,
    hinted,
    seats,
    status,
    own,
    challenge,
  };
}

export function receivedGame(received: Received, personOf: (name: string) => Person): Game {
  const { seats, renamed_at } = named(received.seats, personOf);
  return {
    ...received,
    seats,
    renamed_at: Math.max(renamed_at, received.renamed_at),
    status: "finished",
    received,
  };
}

/**
 * A person has one first try at a challenge, however many phones she played it on: this phone's if it has one,
 * and else the earliest. A link to a try that this phone ran adds nothing.
 */
function withOneFirstTry(tries: Game[], personOf: (name: string) => Person): Game[] {
  const [firsts, sheets] = [new Set<string>(), new Set<string>()];
  const ownFirst = (one: Game, other: Game) => Number(!one.own) - Number(!other.own);
  return tries
    .sort((one, other) => ownFirst(one, other) || one.played_at - other.played_at)
    .flatMap((game) => {
      if (!game.challenge || game.status !== "finished") return [game];
      const [{ name, sheet }] = game.seats;
      const person = !game.own && UNNAMED.includes(name) ? game.origin : personOf(name).key;
      const hers = `${game.fingerprint} ${game.challenge.seed} ${person}`;
      if (!game.own && sheets.has(`${hers} ${sheet}`)) return [];
      sheets.add(`${hers} ${sheet}`);
      const retry = game.challenge.retry || firsts.has(hers);
      if (!retry) firsts.add(hers);
      return [{ ...game, challenge: { ...game.challenge, retry } }];
    });
}

/** Each game once, latest first. */
export function gamesOf({ summaries, received }: Stored, { merges, owner }: Naming): Game[] {
  const personOf = peopleBy(merges);
  const ownerOr = (name: string) =>
    owner && UNNAMED.includes(name) ? { ...personOf(owner), renamed_at: 1 } : personOf(name);
  const byOrigin = new Map<string, Game>();
  for (const summary of summaries) {
    const game = ownGame(summary, ownerOr);
    if (game.revision > (byOrigin.get(game.origin)?.revision ?? -1)) byOrigin.set(game.origin, game);
  }
  for (const result of received) {
    const known = byOrigin.get(result.origin);
    if (known && known.revision >= result.revision) continue;
    byOrigin.set(result.origin, { ...receivedGame(result, personOf), own: known?.own });
  }
  const all = [...byOrigin.values()];
  const tries = all.filter(({ challenge }) => challenge);
  return [...all.filter(({ challenge }) => !challenge), ...withOneFirstTry(tries, personOf)].sort(
    (one, other) => other.played_at - one.played_at || (one.origin < other.origin ? 1 : -1),
  );
}

/** The finished games, as a board takes them. Their ids are their origins. */
export function boardResults(games: Game[]): Result[] {
  return games
    .filter(({ status }) => status === "finished")
    .map(({ origin, played_at, day, fingerprint, seats, elapsed_ms, hinted, challenge }) => ({
      id: origin,
      at: played_at,
      day,
      rules: fingerprint,
      seats,
      elapsed_ms,
      hinted,
      seed: challenge?.seed,
      retry: challenge?.retry,
    }));
}
