/** Every game of the club, or of one player, latest first. */

import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { followClubResults, WithResults } from "../../lib/board/club-page.tsx";
import { type ClubResults, clubGameLink, titlesOf } from "../../lib/board/club-results.ts";
import { PastGames } from "../../lib/board/game-lists.tsx";
import { gamesInWords } from "../../lib/board/words.ts";
import { ClubFrame, EmptyClub } from "../../lib/club/frame.tsx";
import { _ } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { show } from "../../lib/page.tsx";
import "./history.css";

const GAMES_A_PAGE = 20;

const query = new URLSearchParams(location.search);
const player = query.get("player");
const state = followClubResults(() => (player ? { player } : {}));
const wantedPage = signal(Math.floor(Number(query.get("page"))) || 1);

function turnTo(page: number) {
  wantedPage.value = page;
  query.set("page", String(page));
  history.replaceState(null, "", `?${query}`);
  scrollTo(0, 0);
}

function History(club: ClubResults) {
  const name = club.player?.name;
  const games = useMemo(
    () =>
      club.results
        .filter(({ seats }) => !name || seats.some((seat) => !seat.bot && seat.name === name))
        .reverse(),
    [club.results, name],
  );
  const pages = Math.ceil(games.length / GAMES_A_PAGE);
  const page = Math.max(1, Math.min(wantedPage.value, pages));
  return (
    <section id="history" class="card">
      <div class="row spread">
        <h2>{name ? _("Games of {name}", { name }) : _("History")}</h2>
        <small>{gamesInWords(games.length)}</small>
      </div>
      <PastGames
        results={games.slice((page - 1) * GAMES_A_PAGE, page * GAMES_A_PAGE)}
        titles={titlesOf(club)}
        gameLink={clubGameLink}
      />
      {pages > 1 && <Pager page={page} pages={pages} />}
    </section>
  );
}

function Pager({ page, pages }: { page: number; pages: number }) {
  function jump(event: SubmitEvent) {
    event.preventDefault();
    turnTo(Number(new FormData(event.currentTarget as HTMLFormElement).get("page")));
  }
  return (
    <nav id="pager" class="stack" aria-label={_("History")}>
      <div class="row">
        <button type="button" class="button" disabled={page === 1} onClick={() => turnTo(page - 1)}>
          {_("Newer")}
        </button>
        <button type="button" class="button" disabled={page === pages} onClick={() => turnTo(page + 1)}>
          {_("Older")}
        </button>
      </div>
      {pages > 2 && (
        <form class="row" onSubmit={jump}>
          <label>
            {_("Page")}{" "}
            <input key={page} type="number" name="page" defaultValue={page} min={1} max={pages} required /> /{" "}
            {pages}
          </label>
          <button type="submit" class="button">
            {_("Go to page")}
          </button>
        </form>
      )}
    </nav>
  );
}

show(
  <ClubFrame tab="history" width="medium">
    <WithResults from={state}>
      {(club) => (club.results.length ? <History {...club} /> : !club.behind && <EmptyClub />)}
    </WithResults>
    <a id="to-bin" class="button quiet" href="/club/bin">
      <Icon name="trash" />
      {_("The bin")}
    </a>
  </ClubFrame>,
);
