/** Names in a history that look like slips for other names. Each is queried until she answers. */

import { fold } from "../../engine/rules/text.js";
import type { Game } from "../history/games.ts";
import { _ } from "../i18n.ts";
import { nearName } from "./near.ts";
import { mergeNames, merges, separateName } from "./state.ts";
import "./names.css";

const MOST_COMPARED = 60;
const MOST_QUERIES = 3;

export interface Player {
  name: string;
  games: number;
  /** The keys of the names that she has shared a table with, her own among them. */
  met: Set<string>;
}

/** Whoever has played most comes first. `games` come latest first, and give the latest spelling. */
export function playersOf(games: Game[]): Player[] {
  const tables = new Map<string, { names: string[]; games: number }>();
  for (const { seats } of games) {
    const names = seats.flatMap(({ name, bot }) => (bot ? [] : name));
    const table = tables.get(names.join("\n")) ?? { names, games: 0 };
    tables.set(names.join("\n"), table);
    table.games++;
  }
  const players = new Map<string, Player>();
  for (const table of tables.values()) {
    const keys = table.names.map(fold);
    table.names.forEach((name, place) => {
      const player = players.get(keys[place]) ?? { name, games: 0, met: new Set<string>() };
      players.set(keys[place], player);
      player.games += table.games;
      for (const key of keys) player.met.add(key);
    });
  }
  return [...players.values()].sort((one, other) => other.games - one.games);
}

/** `among` limits the queries to those about these names. */
export function NameQueries({ players, among }: { players: Player[]; among?: string[] }) {
  const answered = new Set(merges.value.map(({ name }) => fold(name)));
  const isAsked = (name: string) => !among || among.some((other) => fold(other) === fold(name));
  const queries = players.flatMap(({ name, met }, place) => {
    if (answered.has(fold(name))) return [];
    const strangers = players
      .slice(0, Math.min(place, MOST_COMPARED))
      .filter((other) => !met.has(fold(other.name)));
    const near = nearName(
      name,
      strangers.map((other) => other.name),
    );
    return near && (isAsked(name) || isAsked(near)) ? { name, near } : [];
  });
  return (
    <>
      {queries.slice(0, MOST_QUERIES).map(({ name, near }) => (
        <div key={name} class="name-query notice">
          <p>{_("Are {one} and {other} the same person?", { one: near, other: name })}</p>
          <div class="row">
            {[
              [near, name],
              [name, near],
            ].map(([right, slip]) => (
              <button type="button" class="button" onClick={() => mergeNames(slip, right)}>
                {_("Yes, it is {name}", { name: right })}
              </button>
            ))}
            <button type="button" class="button" onClick={() => separateName(name)}>
              {_("No, two people")}
            </button>
          </div>
        </div>
      ))}
    </>
  );
}
