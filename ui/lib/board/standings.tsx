/** The crown, the ranking and each player's form. */

import { _, ngettext, number, signed } from "../i18n.ts";
import { Icon } from "../icon.tsx";
import { isContested } from "./games.ts";
import { type NameOf, Names, useFirst } from "./parts.tsx";
import { mean, type Player, type Ranking } from "./ranking.ts";
import { figure } from "./words.ts";

const MOST_PLAYERS = 12;
const FORM_GAMES = 8;

export function Crown({ players, period }: { players: Player[]; period: string }) {
  const queens = players.filter((player) => player.rank === 1).map((player) => player.name);
  if (!queens.length) return null;
  return (
    <section id="queen" class="card centered">
      <Icon name="crown" />
      <p>
        {ngettext("Champion", "Champions", queens.length)}
        {period && ` · ${period}`}
      </p>
      <h2 id="champion">
        <Names names={queens} />
      </h2>
    </section>
  );
}

export function RankingTable({ players, nameOf }: { players: Player[]; nameOf: NameOf }) {
  return (
    <table class="data">
      <thead>
        <tr>
          <th scope="col" colSpan={2}>
            {_("Name")}
          </th>
          {[_("Rating"), _("Wins"), _("Mean")].map((title) => (
            <th scope="col" class="number">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {players.map((player) => (
          <tr key={player.name} class={player.rank ? undefined : "unranked"}>
            <td class="place">{figure(player.rank)}</td>
            <th scope="row">{nameOf(player.name)}</th>
            <td class="number ink">{figure(player.rank && player.rating)}</td>
            <td class="number wins">
              {player.wins}
              <small>/{player.games.length}</small>
            </td>
            <td class="number">{number(player.mean)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function RankingCard({
  ranking,
  caption,
  nameOf,
}: {
  ranking: Ranking;
  caption: string;
  nameOf: NameOf;
}) {
  const [players, showAll] = useFirst(ranking.players, MOST_PLAYERS);
  return (
    <section id="ranking" class="card">
      <div class="row spread">
        <h2>{_("Ranking")}</h2>
        <small>{caption}</small>
      </div>
      <RankingTable players={players} nameOf={nameOf} />
      {showAll}
      <small>
        {_(
          "The rating rises for each player you finish ahead of, the more so if she is strong. 1000 is average.",
        )}{" "}
        {ranking.players.some((player) => !player.rank) &&
          ngettext(
            "It takes {n} game against other people to be ranked.",
            "It takes {n} games against other people to be ranked.",
            ranking.gamesNeeded,
          )}
      </small>
    </section>
  );
}

function latestGames({ games, seats }: Player) {
  const contested = seats.filter((_seat, at) => isContested(games[at]));
  return { latest: contested.slice(-FORM_GAMES), earlier: contested.slice(0, -FORM_GAMES) };
}

/** One line a player, which stays readable however many they are. */
export function FormCard({ players }: { players: Player[] }) {
  const lines = players
    .filter((player) => player.rank)
    .slice(0, MOST_PLAYERS)
    .map((player) => ({ name: player.name, ...latestGames(player) }));
  if (!lines.some(({ latest }) => latest.length > 1)) return null;
  const hasTrends = lines.some(({ earlier }) => earlier.length >= FORM_GAMES);
  return (
    <section id="form" class="card">
      <h2>{_("Recent form")}</h2>
      <ul class="plain">
        {lines.map(({ name, latest, earlier }) => {
          const [now, before] = [latest, earlier].map((seats) => mean(seats.map((seat) => seat.total)));
          const trend = earlier.length >= FORM_GAMES ? Math.round(now - before) : null;
          return (
            <li key={name}>
              <b class="name">{name}</b>
              <ol class="plain places">
                {latest.map((seat) => (
                  <li data-rank={seat.rank}>{seat.rank}</li>
                ))}
              </ol>
              {hasTrends && (
                <span class={`trend ${Number(trend) > 0 ? "leads" : Number(trend) < 0 ? "trails" : ""}`}>
                  {trend === null ? "" : signed(trend)}
                </span>
              )}
            </li>
          );
        })}
      </ul>
      <small>
        {_("Her places in her latest games, the last on the right.")}{" "}
        {hasTrends && _("Then her mean in those games, against her earlier mean.")}
      </small>
    </section>
  );
}
