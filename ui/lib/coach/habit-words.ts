/** Each habit's name, and the rule of thumb that mends it. */

import { _ } from "../i18n.ts";
import type { Habit } from "./habits.ts";

export const HABIT_WORDS: Record<Habit, { name: string; rule: string }> = {
  announce: {
    name: _("Announcing at the wrong time"),
    rule: _(
      "Announce a box when your first throw has already half made it. Otherwise, play for the other columns.",
    ),
  },
  sec: {
    name: _("Passing up a Sec"),
    rule: _(
      "Look at Sec before you hold any die. If the first throw makes a figure, or three of a high face, write it there.",
    ),
  },
  greedy: {
    name: _("Throwing again when the dice are good"),
    rule: _(
      "When the dice fill a box that is hard to fill, write them. A Yam comes too seldom to be worth them.",
    ),
  },
  hold: {
    name: _("Holding the wrong dice"),
    rule: _("Before you hold, see which boxes you can write. Hold for those, and not for a Yam."),
  },
  early: {
    name: _("Writing with throws to spare"),
    rule: _("Use all your throws whenever you can hold what you already have."),
  },
  unblock: {
    name: _("Leaving a column blocked"),
    rule: _(
      "When a turn fails, strike the Yam that blocks a column, and then its Straight. They are worth less than the box that you would spoil.",
    ),
  },
  bonus: {
    name: _("Spoiling the bonus"),
    rule: _(
      "In a free column, keep the 4s, 5s and 6s for three dice or more: they make the bonus. Put a failed turn in the 1s, or strike a Yam.",
    ),
  },
  strike: {
    name: _("Striking the wrong box"),
    rule: _(
      "Strike the box that would bring you least: a Yam or the 1s, before a Full house or 4 of a kind.",
    ),
  },
  sums: {
    name: _("Wasting Plus and Minus"),
    rule: _(
      "In a free column, keep Plus for a high sum and Minus for a low one. Where they block a column, a middling sum will do.",
    ),
  },
  order: {
    name: _("Using the easy column first"),
    rule: _(
      "When the dice suit a column that must be filled in order, write them there. The free column can wait.",
    ),
  },
  box: {
    name: _("Choosing the wrong box"),
    rule: _("Of two boxes that suit the dice, take the one that will be harder to fill later."),
  },
};

/** The strategy guide's rule for each habit. */
export const GUIDE_RULES: Partial<Record<Habit, string>> = {
  sec: "sec_first",
  greedy: "take_figures",
  hold: "chase_rows",
  early: "keep_alike",
  unblock: "unblock",
  bonus: "libre_bonus",
  strike: "cheapest",
  sums: "sums",
  order: "ordered_first",
  box: "ordered_first",
};
