/** Which games a board shows. The address keeps it, so a season can be bookmarked. */

import { signal } from "@preact/signals";
import { _, dateInWords, language } from "../i18n.ts";
import { byRules, type CountedGame } from "./games.ts";
import { asDay, isWithin, PERIODS, type Period, startOfTonight } from "./period.ts";
import { dayInWords } from "./words.ts";

export interface View extends Period {
  /** A fingerprint. If it has no game in the period, the rules most played are shown. */
  rules: string;
}

const DEFAULT: View = { period: "all", from: "", to: "", rules: "" };

function addressedView(): View {
  const query = new URLSearchParams(location.search);
  return {
    period: PERIODS.find((period) => period === query.get("period")) ?? DEFAULT.period,
    from: asDay(query.get("from")),
    to: asDay(query.get("to")),
    rules: query.get("rules") ?? "",
  };
}

export const view = signal(addressedView());

/** What an address needs in order to show the same games. */
export function queryOf(shown: View): Record<string, string> {
  const { period, rules, from, to } = shown;
  const kept = period === "dates" ? { period, rules, from, to } : { period, rules };
  return Object.fromEntries(
    Object.entries(kept).filter(([key, value]) => value !== DEFAULT[key as keyof View]),
  );
}

export function changeView(change: Partial<View>) {
  view.value = { ...view.value, ...change };
  const address = new URL(location.href);
  for (const key of Object.keys(DEFAULT)) address.searchParams.delete(key);
  for (const [key, value] of Object.entries(queryOf(view.value))) address.searchParams.set(key, value);
  history.replaceState(history.state, "", address);
}

/** The period's games under each rule set, the most played first. */
export function gamesOfPeriod(games: readonly CountedGame[], period: Period) {
  const within = isWithin(period);
  return byRules(games.filter((game) => within(game.result)));
}

export function shownRules(groups: Map<string, CountedGame[]>, { rules }: View): string {
  return groups.has(rules) ? rules : ([...groups.keys()][0] ?? "");
}

/** Empty for all time. */
export function periodInWords({ period, from, to }: Period): string {
  const now = new Date();
  if (period === "tonight") return dateInWords(startOfTonight(now));
  if (period === "month") return now.toLocaleDateString(language, { month: "long", year: "numeric" });
  if (period === "year") return String(now.getFullYear());
  if (period === "all" || !(from || to)) return "";
  if (!to) return _("since {date}", { date: dayInWords(from) });
  if (!from) return _("until {date}", { date: dayInWords(to) });
  const year = from.slice(0, 4);
  if (from === `${year}-01-01` && to === `${year}-12-31`) return year;
  return [from, to].sort().map(dayInWords).join(" – ");
}
