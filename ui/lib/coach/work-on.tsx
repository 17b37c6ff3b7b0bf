/** "To work on": a player's costliest habit, how to mend it, and how she is getting on. */

import { useEffect, useState } from "preact/hooks";
import { Chart } from "../chart.tsx";
import { _, botName, dateInWords, ngettext, number } from "../i18n.ts";
import { Icon } from "../icon.tsx";
import { pageAddress } from "../places.ts";
import { type Refusal, worded } from "../refusals.ts";
import { botLevels } from "./bot-levels.ts";
import { FAULTS_OF_ONE_GAME, type PlayedGame } from "./finished-games.ts";
import { GUIDE_RULES, HABIT_WORDS } from "./habit-words.ts";
import { lessonOf } from "./lessons.ts";
import { practiceAddress } from "./practice.ts";
import { costliestHabit, type Lesson, mean, RECENT_GAMES, shrunkHabit } from "./progress.ts";
import "./work-on.css";

export interface DatedGame extends PlayedGame {
  /** Anything that `new Date` takes. */
  date: string | number;
}

type Studied = Lesson & { game: DatedGame };

/** Her last ten, and the ten before them. */
export const GAMES_STUDIED = 2 * RECENT_GAMES;
const GAMES_PRACTISED = 3;
/** The strategy guide is about Montée, Descente and Sec. */
const GUIDES_COLUMNS = ["up", "down", "sec"];

/** Review the games one by one, the latest first. */
function useLessons(games: DatedGame[]) {
  const key = games.map(({ id, seat }) => `${id} ${seat}`).join();
  const blank = { key, lessons: [] as Studied[], seen: 0, refusal: null as Refusal | null };
  const [state, setState] = useState(blank);
  useEffect(() => {
    let isWanted = true;
    async function study() {
      let next = blank;
      for (const game of games) {
        try {
          next = { ...next, lessons: [...next.lessons, { ...(await lessonOf(game)), game }] };
        } catch (error) {
          const refusal = worded(error);
          if (!FAULTS_OF_ONE_GAME.includes(refusal.code)) next = { ...next, refusal };
        }
        if (!isWanted) return;
        next = { ...next, seen: next.seen + 1 };
        setState(next);
        if (next.refusal) return;
      }
    }
    study();
    return () => {
      isWanted = false;
    };
  }, [key]);
  return state.key === key ? state : blank;
}

function CostliestHabit({ lessons }: { lessons: Studied[] }) {
  const recent = lessons.slice(0, RECENT_GAMES);
  const costliest = costliestHabit(recent);
  if (!costliest) return <p>{_("No habit costs you even a point a game. Well played!")}</p>;
  const { habit, cost } = costliest;
  const costIn = ({ costs }: Lesson) => costs[habit] ?? 0;
  const worst = recent.filter(costIn).sort((one, other) => costIn(other) - costIn(one));
  const guideRule = GUIDES_COLUMNS.every((mark) => lessons[0].columns.includes(mark)) && GUIDE_RULES[habit];
  const games = worst.slice(0, GAMES_PRACTISED).map(({ game }) => game);
  const points = ngettext("{amount} point", "{amount} points", Math.round(cost), { amount: number(cost) });
  return (
    <>
      <p class="habit" data-habit={habit}>
        <b>{HABIT_WORDS[habit].name}</b>{" "}
        {ngettext(
          "That cost you {points} in your last game.",
          "That costs you {points} a game, over your last {n} games.",
          recent.length,
          { points },
        )}
      </p>
      <p class="rule">
        {HABIT_WORDS[habit].rule}{" "}
        {guideRule && <a href={`${pageAddress("guide")}#${guideRule}`}>{_("How to win")}</a>}
      </p>
      <a id="practise" class="button primary" href={practiceAddress(habit, games)}>
        <Icon name="bulb" />
        {_("Practise on my own games")}
      </a>
    </>
  );
}

function Proof({ lessons }: { lessons: Lesson[] }) {
  const shrunk = shrunkHabit(lessons);
  if (!shrunk) return null;
  const { habit, games, before, now } = shrunk;
  return (
    <p id="shrunk" class="notice success">
      {_(
        "It is working! “{habit}” cost you {before} points a game. Over your last {games} games, it is down to {now}.",
        {
          habit: HABIT_WORDS[habit].name,
          before: number(before),
          now: number(now),
          games,
        },
      )}
    </p>
  );
}

function PointsLost({ lessons }: { lessons: Studied[] }) {
  const oldestFirst = [...lessons].reverse();
  const curve = oldestFirst.map(({ lost }) => lost);
  const lost = mean(curve.slice(-RECENT_GAMES));
  const levels = botLevels(lessons[0]);
  const passed = levels.filter((level) => lost < level.lost).at(-1);
  const next = levels.find((level) => lost >= level.lost) ?? levels[levels.length - 1];
  const tick = (index: number): [number, string] => [
    index,
    dateInWords(new Date(oldestFirst[index].game.date)),
  ];
  const title = _("Points lost a game");
  return (
    <div id="lost" class="stack">
      <h3>{title}</h3>
      <Chart
        label={`${title}: ${curve.map((points) => number(points)).join(", ")}`}
        curves={[curve]}
        ticks={[tick(0), tick(curve.length - 1)]}
        marks={levels.map(({ level, lost }) => ({ value: lost, label: botName(level) }))}
        dotted
      />
      <p id="level">
        {_("Your average lately: {lost}.", { lost: number(lost) })}{" "}
        {passed && _("You have passed {bot}.", { bot: botName(passed.level) })}{" "}
        {_("Next to catch: {bot}, at {lost}.", { bot: botName(next.level), lost: number(next.lost) })}
      </p>
    </div>
  );
}

/** The card comes too late for the browser to find it by itself. */
function showIfAddressed(card: HTMLElement | null) {
  if (location.hash === "#work-on") card?.scrollIntoView();
}

/** `games` are one player's, with one rule set and the app's dice, finished, and the latest first. */
export function WorkOn({ games }: { games: DatedGame[] }) {
  const studied = games.slice(0, GAMES_STUDIED);
  const { lessons, seen, refusal } = useLessons(studied);
  const isDone = seen === studied.length;
  if (isDone && !lessons.length && !refusal) return null;
  return (
    <section id="work-on" class="card" ref={showIfAddressed}>
      <h2>{_("To work on")}</h2>
      {lessons.length > 0 && (isDone || lessons.length >= RECENT_GAMES) && (
        <CostliestHabit lessons={lessons} />
      )}
      {isDone && <Proof lessons={lessons} />}
      {lessons.length > 1 && <PointsLost lessons={lessons} />}
      {refusal && <p class="notice">{refusal.message}</p>}
      {!refusal && !isDone && (
        <label class="muted">
          {_("The queen is going over every throw…")}
          <progress value={seen} max={studied.length} />
        </label>
      )}
    </section>
  );
}
