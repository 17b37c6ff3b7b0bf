/** A challenge's result, to send to a group chat. It gives away no throw. */

import { points, streakWords } from "../../../lib/challenge/words.ts";
import { _, ngettext } from "../../../lib/i18n.ts";
import type { Kit } from "../../../lib/kit.ts";
import { type Entrant, outcome } from "./duel.tsx";

const SQUARES = ["🟥", "⬜", "🟩"];

interface Result {
  title: string;
  her: Entrant;
  queen?: Entrant;
  lost: number | null;
  days: number;
}

/** A line for each column, and a square for each box: better than the queen's, the same, or worse. */
function squares(kit: Kit, her: Entrant, queen: Entrant) {
  return kit.layout.columns.map((_column, place) =>
    kit.layout.boxes
      .filter(({ column }) => column === place)
      .map(({ name }) => SQUARES[outcome(kit, name, her, queen) + 1])
      .join(""),
  );
}

/** All but the link, which ends the message. */
export function challengeWords(kit: Kit, { title, her, queen, lost, days }: Result) {
  const score = ({ name, sheet }: Entrant) => _("{name}: {points}", { name, points: points(sheet.total) });
  const lines = [
    `Yam · ${title}`,
    `🎲 ${score(her)}${her.retry ? ` (${_("not a first try")})` : ""}`,
    queen && `👑 ${score(queen)}`,
    ...(queen ? squares(kit, her, queen) : []),
    lost !== null &&
      `🎯 ${ngettext("{n} point lost to mistakes", "{n} points lost to mistakes", Math.round(lost))}`,
    days > 1 && streakWords(days),
    _("Same dice, your turn:"),
  ];
  return lines.filter(Boolean).join("\n");
}
