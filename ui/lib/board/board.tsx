/** The board of a phone or of a club: the crown, the ranking, head to head and the records. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Dialog } from "../dialog.tsx";
import { _ } from "../i18n.ts";
import { Icon } from "../icon.tsx";
import { DuelsCard, pairsOf } from "./duels.tsx";
import { type GameLink, RecordsCard } from "./game-lists.tsx";
import { type CountedGame, countedGames } from "./games.ts";
import { type NameOf, nothingCounts } from "./parts.tsx";
import { distinctTitle, PeriodPicker, RulesPicker, type Titles } from "./pickers.tsx";
import { PlayerFigures, PlayerProgress } from "./player-cards.tsx";
import { ranking } from "./ranking.ts";
import { records } from "./records.ts";
import type { Result } from "./result.ts";
import { Crown, FormCard, RankingCard } from "./standings.tsx";
import { TvBoard } from "./tv.tsx";
import { gamesOfPeriod, periodInWords, shownRules, type View, view } from "./view.ts";
import { gamesInWords } from "./words.ts";
import "./board.css";

interface Props {
  /** Every game that is over, in any order. */
  results: readonly Result[];
  titles: Titles;
  gameLink?: GameLink;
  /** The address of a player's own page. Without it, her card opens in a dialog. */
  playerLink?: (name: string, shown: View) => string;
  /** More for that dialog. Her games are those in view, in the order of play. */
  playerExtra?: (name: string, games: Result[]) => ComponentChildren;
  /** What the TV button does. By default, this screen shows tonight's board. */
  onTv?: () => void;
  /** More cards, after the records. */
  children?: ComponentChildren;
}

export function Board({ results, titles, gameLink, playerLink, playerExtra, onTv, children }: Props) {
  const all = useMemo(() => countedGames(results), [results]);
  const shown = view.value;
  const { groups, rules, games, standings, feats } = useMemo(() => figuresOf(all, shown), [all, shown]);
  const openedName = useSignal("");
  const isOnTv = useSignal(false);
  const opened = standings.players.find((player) => player.name === openedName.value);
  const open = (name: string) => () => {
    openedName.value = name;
  };
  const showOnTv = (wanted: boolean) => () => {
    isOnTv.value = wanted;
  };
  const nameOf: NameOf = (name) =>
    playerLink ? (
      <a href={playerLink(name, { ...shown, rules })}>
        <bdi>{name}</bdi>
      </a>
    ) : (
      <button type="button" class="player-name" onClick={open(name)}>
        <bdi>{name}</bdi>
      </button>
    );

  if (isOnTv.value) {
    return (
      <Dialog id="on-tv" title={_("Tonight")} onClose={showOnTv(false)}>
        <TvBoard results={results} titles={titles} />
      </Dialog>
    );
  }
  const caption = `${distinctTitle(rules, groups, titles)} · ${gamesInWords(games.length)}`;
  return (
    <div id="board" class="board stack">
      {all.length > 0 && <PeriodPicker games={all} />}
      <RulesPicker groups={groups} shown={rules} titles={titles} />
      <div class="board-columns">
        <div class="stack">
          <Crown players={standings.players} period={periodInWords(shown)} />
          {games.length ? (
            <RankingCard ranking={standings} caption={caption} nameOf={nameOf} />
          ) : (
            <section id="ranking" class="card centered">
              <h2>{_("The crown is there for the taking")}</h2>
              <p>{nothingCounts(all.length > 0)}</p>
            </section>
          )}
          <FormCard players={standings.players} />
          <button id="to-tv" type="button" class="button" onClick={onTv ?? showOnTv(true)}>
            <Icon name="screen" />
            {_("Tonight's board on the TV")}
          </button>
        </div>
        <div class="stack">
          <DuelsCard id="head-to-head" title={_("Head to head")} pairs={pairsOf(standings.players)} />
          {feats.length > 0 && <RecordsCard feats={feats} gameLink={gameLink} />}
          {children}
        </div>
      </div>
      {opened && (
        <Dialog id="player" title={opened.name} onClose={open("")}>
          <PlayerFigures player={opened} />
          <PlayerProgress player={opened} games={games} />
          {playerExtra?.(
            opened.name,
            opened.games.map((game) => game.result),
          )}
        </Dialog>
      )}
    </div>
  );
}

function figuresOf(all: CountedGame[], shown: View) {
  const groups = gamesOfPeriod(all, shown);
  const rules = shownRules(groups, shown);
  const games = groups.get(rules) ?? [];
  return { groups, rules, games, standings: ranking(games), feats: records(games) };
}
