/** What a challenge is called. */

import { _, dateInWords, ngettext } from "../shared/i18n.js";
import { dayOf } from "./days.js";

/** @param {import("./days.js").Challenge} challenge */
export function titleOf(challenge) {
  const day = dayOf(challenge);
  if (!day) return _("Challenge between friends");
  const date = dateInWords(new Date(`${day}T12:00`));
  return challenge.seed === day
    ? _("Challenge of {date}", { date })
    : _("Quick challenge of {date}", { date });
}

/** @param {number} total */
export const points = (total) => ngettext("{n} point", "{n} points", total);

/** @param {number} days */
export function streakWords(days) {
  return `🔥\u00a0${days > 1 ? _("{n} days in a row", { n: days }) : _("First day: come back tomorrow!")}`;
}
