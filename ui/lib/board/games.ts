/** The games that count, as the figures see them. */

import { fold } from "../../engine/rules/text.js";
import { inOrderOfPlay, type Result, type Seat, standing } from "./result.ts";

export interface CountedGame {
  result: Result;
  /** Those who finished it, best first, each under one spelling. Bots have no figures. */
  people: Map<string, Seat>;
}

/** A game played alone is neither won nor lost. */
export const isContested = (game: CountedGame) => game.result.seats.length > 1;

/** Those of the ranking and the records, in the order of play. */
export function countedGames(results: readonly Result[]): CountedGame[] {
  return finishedGames(results).filter(({ result }) => !result.seed);
}

/** Each player's first try at each challenge, in the order of play. With two phones, she has her earlier one. */
export function firstTries(results: readonly Result[]): CountedGame[] {
  const firsts = new Map<string, CountedGame>();
  for (const game of finishedGames(results)) {
    const { seed, retry, rules } = game.result;
    if (!seed || retry) continue;
    const key = JSON.stringify([seed, rules, ...game.people.keys()]);
    if (!firsts.has(key)) firsts.set(key, game);
  }
  return [...firsts.values()];
}

/** By fingerprint, the rules most played coming first. */
export function byRules(games: readonly CountedGame[]): Map<string, CountedGame[]> {
  const groups = groupBy(games, (game) => [game.result.rules]);
  return new Map([...groups].sort(([, one], [, other]) => other.length - one.length));
}

export function groupBy<Item>(items: Iterable<Item>, keysOf: (item: Item) => Iterable<string>) {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}

function finishedGames(results: readonly Result[]): CountedGame[] {
  const spellings = bestSpellings(results);
  const games: CountedGame[] = [];
  for (const result of inOrderOfPlay(results)) {
    if (result.abandoned || result.hinted) continue;
    const people = new Map<string, Seat>();
    for (const seat of standing(result)) {
      const name = spellings.get(seat.name) ?? seat.name;
      // Two seats that were merged into one player count once, for the better of them.
      if (seat.rank && !seat.bot && !people.has(name)) people.set(name, seat);
    }
    if (people.size) games.push({ result, people });
  }
  return games;
}

/** Names that differ by case, accents or spaces are one player. This gives the spelling to show for each. */
function bestSpellings(results: readonly Result[]): Map<string, string> {
  const uses = new Map<string, number>();
  for (const { seats } of results) {
    for (const { name, bot } of seats) if (!bot) uses.set(name, (uses.get(name) ?? 0) + 1);
  }
  const bestFirst = (one: string, other: string) =>
    care(other) - care(one) || (uses.get(other) ?? 0) - (uses.get(one) ?? 0) || (one < other ? 1 : -1);
  const spellings = new Map<string, string>();
  for (const names of groupBy(uses.keys(), (name) => [fold(name)]).values()) {
    names.sort(bestFirst);
    for (const name of names) spellings.set(name, names[0]);
  }
  return spellings;
}

/** Hélène is better written than Helene, and Helene than helene or HELENE. */
function care(name: string): number {
  const accents = name.match(/\P{ASCII}/gu)?.length ?? 0;
  const hasBothCases = name !== name.toLowerCase() && name !== name.toUpperCase();
  return 2 * accents + Number(hasBothCases);
}
