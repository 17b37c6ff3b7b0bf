/** Tonight's board, large enough for a television. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { _ } from "../i18n.ts";
import { Icon } from "../icon.tsx";
import { Duels, pairsOf } from "./duels.tsx";
import { RecordsCard, Scores } from "./game-lists.tsx";
import { countedGames } from "./games.ts";
import type { Period } from "./period.ts";
import { distinctTitle, type Titles } from "./pickers.tsx";
import { ranking } from "./ranking.ts";
import { records } from "./records.ts";
import type { Result } from "./result.ts";
import { Crown, RankingTable } from "./standings.tsx";
import { gamesOfPeriod, periodInWords } from "./view.ts";
import { gamesInWords } from "./words.ts";
import "./board.css";
import "./tv.css";

const TONIGHT: Period = { period: "tonight", from: "", to: "" };
const SLIDE_MS = 15_000;
const PLAYERS_A_SLIDE = 12;
/** There is room for two games of this size, or one larger. */
const SMALL_TABLE = 6;
const ROOM_FOR_DUELS = 4;
const MOST_DUELS = 3;
const MOST_RECORDS = 3;

/** Tables may play different rules, and a big evening has many players: the screen shows each part in turn. */
export function TvBoard({ results, titles }: { results: readonly Result[]; titles: Titles }) {
  const turn = useSignal(0);
  useEffect(() => {
    const timer = setInterval(() => turn.value++, SLIDE_MS);
    return () => clearInterval(timer);
  }, []);
  useScreenKeptOn();
  const groups = gamesOfPeriod(countedGames(results), TONIGHT);
  const slides = [...groups].flatMap(([rules, games]) => {
    const { players } = ranking(games);
    return Array.from({ length: Math.ceil(players.length / PLAYERS_A_SLIDE) }, (_slide, at) => ({
      rules,
      games,
      players,
      shown: players.slice(at * PLAYERS_A_SLIDE, (at + 1) * PLAYERS_A_SLIDE),
    }));
  });
  const slide = slides[turn.value % Math.max(1, slides.length)];
  if (!slide) {
    return (
      <div id="tv-board" class="board waiting-for-games">
        <Icon name="crown" />
        <h1>{_("The crown is there for the taking")}</h1>
        <p>{_("Tonight's games appear here as they end.")}</p>
      </div>
    );
  }
  const { rules, games, players, shown } = slide;
  return (
    <div id="tv-board" class="board" data-crowded={shown.length > 7 || undefined}>
      <section id="ranking" class="card">
        <div class="row spread">
          <h1>{_("Tonight")}</h1>
          <small>
            {distinctTitle(rules, groups, titles)} · {gamesInWords(games.length)}
          </small>
        </div>
        <RankingTable players={shown} nameOf={(name) => <bdi class="name">{name}</bdi>} />
        {players.length <= ROOM_FOR_DUELS && <Duels pairs={pairsOf(players).slice(0, MOST_DUELS)} />}
      </section>
      <div class="stack">
        <Crown players={players} period={periodInWords(TONIGHT)} />
        <section id="latest" class="card" aria-label={_("Latest games")}>
          {games
            .slice(games[games.length - 1].people.size > SMALL_TABLE ? -1 : -2)
            .reverse()
            .map(({ result }) => (
              <Scores result={result} />
            ))}
        </section>
        <RecordsCard feats={records(games).slice(0, MOST_RECORDS)} undated />
      </div>
    </div>
  );
}

/** The browser lets go when the page is hidden, and may refuse. */
function useScreenKeptOn() {
  useEffect(() => {
    const ask = () => navigator.wakeLock?.request("screen").catch(() => null);
    let lock = ask();
    const askAgain = () => {
      if (!document.hidden) lock = ask();
    };
    document.addEventListener("visibilitychange", askAgain);
    return () => {
      document.removeEventListener("visibilitychange", askAgain);
      lock?.then((held) => held?.release());
    };
  }, []);
}
