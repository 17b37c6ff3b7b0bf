/** Choosing a board's period and its rules. */

import { _ } from "../i18n.ts";
import type { CountedGame } from "./games.ts";
import { PERIODS } from "./period.ts";
import { changeView, view } from "./view.ts";
import { dayInWords, gamesInWords } from "./words.ts";

/** Each rule set's name, by fingerprint. */
export type Titles = Record<string, string>;

export function PeriodPicker({ games }: { games: readonly CountedGame[] }) {
  const labels = {
    tonight: _("Tonight"),
    month: _("This month"),
    year: _("This year"),
    all: _("All time"),
    dates: _("Dates"),
  };
  return (
    <>
      <fieldset id="periods" aria-label={_("Period")}>
        {PERIODS.map((period) => (
          <button
            type="button"
            value={period}
            aria-pressed={period === view.value.period}
            onClick={() => changeView({ period })}
          >
            {labels[period]}
          </button>
        ))}
      </fieldset>
      {view.value.period === "dates" && <Dates games={games} />}
    </>
  );
}

function Dates({ games }: { games: readonly CountedGame[] }) {
  const years = [...new Set(games.flatMap(({ result }) => result.day?.slice(0, 4) ?? []))].sort().reverse();
  const field = (key: "from" | "to", label: string) => (
    <label class="field">
      {label}
      <input
        type="date"
        name={key}
        max="9999-12-31"
        value={view.value[key]}
        onChange={(event) => changeView({ [key]: event.currentTarget.value })}
      />
    </label>
  );
  return (
    <div id="dates" class="card">
      <div class="date-fields">
        {field("from", _("First day"))}
        {field("to", _("Last day"))}
      </div>
      <div id="years" class="row">
        {years.map((year) => (
          <button
            type="button"
            class="button pill"
            onClick={() => changeView({ from: `${year}-01-01`, to: `${year}-12-31` })}
          >
            {year}
          </button>
        ))}
      </div>
    </div>
  );
}

interface RulesProps {
  groups: Map<string, CountedGame[]>;
  shown: string;
  titles: Titles;
}

export function RulesPicker({ groups, shown, titles }: RulesProps) {
  if (groups.size < 2) return null;
  return (
    <select
      id="board-rules"
      aria-label={_("Rules")}
      value={shown}
      onChange={(event) => changeView({ rules: event.currentTarget.value })}
    >
      {[...groups].map(([rules, games]) => (
        <option key={rules} value={rules}>
          {distinctTitle(rules, groups, titles)} · {gamesInWords(games.length)}
        </option>
      ))}
    </select>
  );
}

/** House rules that were edited keep their name. The set last played has it plain. */
export function distinctTitle(rules: string, groups: Map<string, CountedGame[]>, titles: Titles): string {
  const lastGame = (fingerprint: string) => groups.get(fingerprint)?.at(-1)?.result;
  const last = lastGame(rules);
  const isSuperseded = [...groups.keys()].some(
    (other) => titles[other] === titles[rules] && Number(lastGame(other)?.at) > Number(last?.at),
  );
  if (!last || !isSuperseded) return titles[rules] ?? "";
  return `${titles[rules]} (${last.day ? _("until {date}", { date: dayInWords(last.day) }) : _("No date")})`;
}
