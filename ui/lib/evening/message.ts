/** An evening as a message for a group chat. */

import { dayInWords, points } from "../challenge/words.ts";
import type { GameResult } from "../history/result.ts";
import { _, listInWords, ngettext, number } from "../i18n.ts";
import { tally } from "./evenings.ts";

const MEDALS = ["🥇", "🥈", "🥉"];

export const eveningTitle = ([first]: GameResult[]) => _("Games of {date}", { date: dayInWords(first.day) });

export const bestFirst = ({ seats }: GameResult) =>
  [...seats].sort((one, other) => (one.rank ?? Infinity) - (other.rank ?? Infinity) || 0);

export function headline({ seats }: GameResult) {
  const winners = seats.filter(({ rank }) => rank === 1).map(({ name }) => name);
  if (seats.length === 1)
    return _("{name}: {points}", { name: seats[0].name, points: points(seats[0].total) });
  if (winners.length > 1) return _("A tie: {names}!", { names: listInWords(winners) });
  return _("{name} wins!", { name: winners[0] });
}

function tallyLines(games: GameResult[]) {
  const standings = tally(games);
  const lines = standings.map((hers) => {
    const ahead = standings.findIndex(({ wins, points }) => wins === hers.wins && points === hers.points);
    const score = `${ngettext("{n} win", "{n} wins", hers.wins)}, ${points(hers.points)}`;
    return `${MEDALS[ahead] ?? "🎲"} ${_("{name}: {points}", { name: hers.name, points: score })}`;
  });
  return ["", ngettext("After {n} game:", "After {n} games:", games.length), ...lines];
}

/** All but the link, which ends the message. `featured` is the game whose winner and scores it gives. */
export function eveningWords(games: GameResult[], featured: GameResult) {
  const scores = bestFirst(featured).flatMap(({ name, total, rank }) =>
    rank ? `${name} ${number(total)}` : [],
  );
  const hints = featured.hinted ? ` (${_("with hints")})` : "";
  return [
    `Yam · ${eveningTitle(games)}`,
    `👑 ${headline(featured)}${hints}`,
    ...(featured.seats.length > 1 ? [scores.join(" · ")] : []),
    ...(games.length > 1 ? tallyLines(games) : []),
    "",
    _("The sheets, to add to your history:"),
  ].join("\n");
}
