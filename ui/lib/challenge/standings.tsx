/** The ranking of the challenges that she and her friends have tried. */

import { useMemo } from "preact/hooks";
import type { Game } from "../history/games.ts";
import { _ } from "../i18n.ts";
import { challengeStandings } from "./tries.ts";

export function ChallengeStandings({ games }: { games: Game[] }) {
  const standings = useMemo(() => challengeStandings(games), [games]);
  if (standings.length < 2) return null;
  return (
    <section id="challenge-ranking" class="card">
      <h2>{_("Challenges between friends")}</h2>
      <table class="data">
        <thead>
          <tr>
            <th scope="col">{_("Name")}</th>
            <th scope="col" class="number">
              {_("Challenges")}
            </th>
            <th scope="col" class="number">
              {_("Wins")}
            </th>
          </tr>
        </thead>
        <tbody>
          {standings.map(({ name, played, wins }) => (
            <tr key={name}>
              <th scope="row" class="name">
                {name}
              </th>
              <td class="number">{played}</td>
              <td class="number">{wins}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <small>{_("A win is the best first try among friends who had the same dice.")}</small>
    </section>
  );
}
