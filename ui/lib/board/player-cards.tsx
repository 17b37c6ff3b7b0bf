/** One player's figures, her charts and her duels. */

import { Chart } from "../chart.tsx";
import { _, botName, ngettext, number, percent } from "../i18n.ts";
import { Icon } from "../icon.tsx";
import { career, inRuns, ratingOverTime } from "./career.ts";
import { DuelsCard } from "./duels.tsx";
import type { CountedGame } from "./games.ts";
import { mean, type Player } from "./ranking.ts";
import { dayInWords, figure, UNKNOWN } from "./words.ts";

const MOST_POINTS = 24;

/** `columns` names those of the rules, for her bonus in each. */
export function PlayerFigures({ player, columns }: { player: Player; columns?: string[] }) {
  const { best, worst, yams, secondsATurn, skips, luck, pointsLost, reviewed, bonusRates } = career(player);
  const figures = [
    [_("Games"), figure(player.games.length)],
    [_("Wins"), figure(player.wins)],
    [_("Mean"), figure(player.mean, 1)],
    [_("Best score"), figure(best)],
    [_("Lowest score"), figure(worst)],
    [_("Yams"), figure(yams)],
    [_("Time a turn"), secondsATurn === null ? UNKNOWN : `${number(secondsATurn, 1)}\u00a0s`],
    [_("Turns skipped"), figure(secondsATurn === null ? null : skips)],
    [_("Luck a game"), (Number(luck) > 0 ? "+" : "") + figure(luck, 1)],
    [_("Points lost a game"), figure(pointsLost, 1)],
  ];
  return (
    <>
      <dl class="player-figures">
        {figures.map(
          ([title, value]) =>
            value !== UNKNOWN && (
              <div>
                <dt>{title}</dt>
                <dd class="ink">{value}</dd>
              </div>
            ),
        )}
      </dl>
      {reviewed > 0 && reviewed < player.games.length && (
        <small>
          {ngettext(
            "Luck and points lost come from the review of {n} game.",
            "Luck and points lost come from the reviews of {n} games.",
            reviewed,
          )}
        </small>
      )}
      {columns && bonusRates.length > 0 && (
        <>
          <h3>{_("Bonus won")}</h3>
          <div class="rates">
            {bonusRates.map((rate, column) => (
              <>
                <span>{columns[column]}</span>
                <svg aria-hidden="true">
                  <rect width={`${100 * rate}%`} height="100%" />
                </svg>
                <b>{percent(rate)}</b>
              </>
            ))}
          </div>
        </>
      )}
    </>
  );
}

export function PlayerHeading({ name, player }: { name: string; player?: Player }) {
  return (
    <div class="row spread">
      <h2 class="person">
        {player?.rank === 1 && <Icon name="crown" />}
        <bdi>{name}</bdi>
      </h2>
      {player?.rank && (
        <span class="badge">
          {_("No. {rank}, rated {rating}", { rank: player.rank, rating: figure(player.rating) })}
        </span>
      )}
    </div>
  );
}

interface CurveProps {
  id: string;
  title: string;
  values: number[];
  /** The game at which each point stands. */
  games: CountedGame[];
  note?: string;
}

function CurveCard({ id, title, values, games, note }: CurveProps) {
  if (values.length < 2) return null;
  const ticks = [0, values.length - 1].map((at): [number, string] => [at, dayInWords(games[at].result.day)]);
  const label = `${title}: ${values.map((value) => number(value)).join(", ")}`;
  return (
    <section id={id} class="card">
      <h2>{title}</h2>
      <Chart label={label} curves={[values]} ticks={ticks} dotted />
      {note && <small>{note}</small>}
    </section>
  );
}

/** `games` are everyone's, on which her rating depends. */
export function PlayerProgress({ player, games }: { player: Player; games: readonly CountedGame[] }) {
  const runs = inRuns(player.games, MOST_POINTS);
  const ends = runs.map((run) => run[run.length - 1]);
  const size = runs[runs.length - 1].length;
  const rated = ratingOverTime(player.name, games, ends);
  const asPairs = (duels: Player["duels"]) => duels.map((duel) => ({ ...duel, player: player.name }));
  const againstBots = career(player).againstBots.map((duel) => ({ ...duel, name: botName(duel.name) }));
  return (
    <>
      <CurveCard
        id="scores"
        title={_("Scores over time")}
        values={runs.map((run) => mean(run.map((game) => Number(game.people.get(player.name)?.total))))}
        games={ends}
        note={size > 1 ? _("Each point is a mean over {count} of her games.", { count: size }) : undefined}
      />
      <CurveCard
        id="rating"
        title={_("Rating over time")}
        values={[...rated.values()]}
        games={[...rated.keys()]}
      />
      <DuelsCard id="duels" title={_("Head to head")} pairs={asPairs(player.duels)} />
      <DuelsCard id="bots" title={_("Against the bots")} pairs={asPairs(againstBots)} />
    </>
  );
}
