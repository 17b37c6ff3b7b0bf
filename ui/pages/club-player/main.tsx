/** One player of the club: her figures, her progress and her names. */

import { useMemo } from "preact/hooks";
import { WithResults } from "../../lib/board/club-page.tsx";
import { type ClubResults, titlesOf } from "../../lib/board/club-results.ts";
import { type CountedGame, countedGames } from "../../lib/board/games.ts";
import { nothingCounts } from "../../lib/board/parts.tsx";
import { distinctTitle, PeriodPicker, RulesPicker } from "../../lib/board/pickers.tsx";
import { PlayerFigures, PlayerHeading, PlayerProgress } from "../../lib/board/player-cards.tsx";
import { ranking } from "../../lib/board/ranking.ts";
import { gamesOfPeriod, shownRules, type View, view } from "../../lib/board/view.ts";
import { ClubFrame } from "../../lib/club/frame.tsx";
import { _, language } from "../../lib/i18n.ts";
import { show } from "../../lib/page.tsx";
import { Coaching } from "./coaching.tsx";
import { NamesCard } from "./names.tsx";
import { state } from "./state.ts";

/** She chooses among her own rule sets, and her rank comes from everyone's games under them. */
function figuresOf(all: CountedGame[], name: string, shown: View) {
  const hers = all.filter((game) => game.people.has(name));
  const groups = gamesOfPeriod(hers, shown);
  const rules = shownRules(groups, shown);
  const games = gamesOfPeriod(all, shown).get(rules) ?? [];
  return { hers, groups, rules, games, player: ranking(games).players.find((one) => one.name === name) };
}

function PlayerPage({ club, name, spellings }: { club: ClubResults; name: string; spellings: string[] }) {
  const all = useMemo(() => countedGames(club.results), [club.results]);
  const shown = view.value;
  const { hers, groups, rules, games, player } = useMemo(
    () => figuresOf(all, name, shown),
    [all, name, shown],
  );
  const everyone = useMemo(
    () => [
      ...new Set(club.results.flatMap(({ seats }) => seats.flatMap((seat) => (seat.bot ? [] : seat.name)))),
    ],
    [club.results],
  );
  const titles = titlesOf(club);
  return (
    <>
      {hers.length > 0 && <PeriodPicker games={hers} />}
      <RulesPicker groups={groups} shown={rules} titles={titles} />
      <div class="board-columns">
        <div class="stack">
          <section id="figures" class="card">
            <PlayerHeading name={name} player={player} />
            {player ? (
              <>
                {groups.size === 1 && <small>{distinctTitle(rules, groups, titles)}</small>}
                <PlayerFigures player={player} columns={club.rule_sets[rules][language].columns} />
              </>
            ) : (
              <p>{nothingCounts(hers.length > 0)}</p>
            )}
            <a class="button" href={`/club/history?${new URLSearchParams({ player: name })}`}>
              {_("Her games")}
            </a>
          </section>
          <Coaching results={club.results} name={name} rules={rules} />
        </div>
        <div class="stack">
          {player && <PlayerProgress player={player} games={games} />}
          <NamesCard key={name} name={name} spellings={spellings} everyone={everyone} />
        </div>
      </div>
    </>
  );
}

function Page() {
  return (
    <ClubFrame tab="ranking" title={state.value.value?.player?.name}>
      <WithResults from={state}>
        {(club) => club.player && <PlayerPage club={club} {...club.player} />}
      </WithResults>
    </ClubFrame>
  );
}

show(<Page />);
