/** What a challenge is called. */

import { _, dateInWords, ngettext } from "../i18n.ts";
import { type Challenge, dayOfChallenge } from "./days.ts";

export const dayInWords = (day: string) => dateInWords(new Date(`${day}T12:00`));

export function titleOf(challenge: Challenge) {
  const day = dayOfChallenge(challenge);
  if (!day) return _("Challenge between friends");
  const date = dayInWords(day);
  return challenge.seed === day
    ? _("Challenge of {date}", { date })
    : _("Quick challenge of {date}", { date });
}

export const points = (total: number) => ngettext("{n} point", "{n} points", total);

export function streakWords(days: number) {
  return `🔥\u00a0${days > 1 ? _("{n} days in a row", { n: days }) : _("First day: come back tomorrow!")}`;
}
