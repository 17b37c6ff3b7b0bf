/** The club's board, its latest games and its exports. */

import { request } from "../../lib/api.ts";
import { Board } from "../../lib/board/board.tsx";
import { followClubResults, WithResults } from "../../lib/board/club-page.tsx";
import { type ClubResults, clubGameLink, clubPlayerLink, titlesOf } from "../../lib/board/club-results.ts";
import { PastGames } from "../../lib/board/game-lists.tsx";
import { queryOf } from "../../lib/board/view.ts";
import { ClubFrame, EmptyClub, standing } from "../../lib/club/frame.tsx";
import { _ } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { show } from "../../lib/page.tsx";
import { Problem, Task } from "../../lib/task.tsx";
import { offerTvLink } from "./tv-link.tsx";
import "./ranking.css";

const LATEST_GAMES = 3;

const state = followClubResults();
const removing = new Task();

function ClubBoard(club: ClubResults) {
  const titles = titlesOf(club);
  return (
    <Board
      results={club.results}
      titles={titles}
      gameLink={clubGameLink}
      playerLink={(name, shown) => clubPlayerLink(name, queryOf(shown))}
      onTv={offerTvLink}
    >
      <section id="latest" class="card">
        <h2>{_("Latest games")}</h2>
        <PastGames
          results={club.results.slice(-LATEST_GAMES).reverse()}
          titles={titles}
          gameLink={clubGameLink}
        />
        <a class="button" href="/club/history">
          {_("All the games")}
        </a>
      </section>
      <Exports />
    </Board>
  );
}

function Exports() {
  const formats = { xlsx: "Excel", csv: "CSV", zip: _("Whole club") };
  return (
    <section id="export" class="card">
      <h2>{_("Take it all with you")}</h2>
      <div class="row wide">
        {Object.entries(formats).map(([format, label]) => (
          <a class="button" href={`/club/export.${format}`}>
            <Icon name="download" />
            {label}
          </a>
        ))}
      </div>
      <small>
        {_(
          "“Whole club” is a zip of every game, throw by throw, with the players and the house rules. Importing it restores the club, here or on another server.",
        )}
      </small>
    </section>
  );
}

function WithoutGames({ names }: { names: string[] }) {
  const remove = (name: string) =>
    removing.run(async () => {
      await request("/club/player/remove", { body: { name } });
      await state.reload();
    });
  if (!names.length || standing.value.value?.club?.device.role !== "keeper") return null;
  return (
    <section id="without-games" class="card">
      <h2>{_("Players with no games")}</h2>
      <ul class="plain stack">
        {names.map((name) => (
          <li key={name} class="row spread">
            <bdi>{name}</bdi>
            <button type="button" class="button" onClick={() => remove(name)}>
              {_("Remove")}
            </button>
          </li>
        ))}
      </ul>
      <Problem of={removing} />
    </section>
  );
}

show(
  <ClubFrame tab="ranking">
    <WithResults from={state}>
      {(club) => (
        <>
          {club.results.length ? <ClubBoard {...club} /> : !club.behind && <EmptyClub />}
          <WithoutGames names={club.without_games} />
        </>
      )}
    </WithResults>
  </ClubFrame>,
);
