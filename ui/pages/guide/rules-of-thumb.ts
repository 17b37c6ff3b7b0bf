/** The guide's rules, in the order in which a player tries them. `examples/guide_bot.py` plays each one. */

import { _ } from "../../lib/i18n.ts";
import type figures from "./figures.json";

export interface RuleOfThumb {
  id: keyof typeof figures.worths;
  /** An example, of which the first `used` dice are held or scored. */
  dice: number[];
  used: number;
  title: string;
  text: string;
}

export const WHILE_THROWING: RuleOfThumb[] = [
  {
    id: "sec_first",
    dice: [5, 5, 5, 2, 6],
    used: 3,
    title: _("Look at Sec first"),
    text: _(
      "If the first throw makes a figure, write it in Sec. Do the same with three 3s, 4s, 5s or 6s, unless Montée or Descente is waiting for them.",
    ),
  },
  {
    id: "take_figures",
    dice: [4, 4, 4, 2, 2],
    used: 5,
    title: _("Do not break a figure"),
    text: _(
      "Write a Yam, a Straight or a Full house as soon as you have it, in Montée or Descente if you can. But leave Libre's Full house for now if one of them is waiting for your three of a kind.",
    ),
  },
  {
    id: "chase_figures",
    dice: [3, 3, 6, 6, 1],
    used: 4,
    title: _("Chase the figure that a column is waiting for"),
    text: _(
      "When Montée or Descente is waiting for a Full house, hold two pairs. When it is waiting for a Straight, hold four dice of one.",
    ),
  },
  {
    id: "chase_rows",
    dice: [4, 1, 2, 6, 6],
    used: 1,
    title: _("Play for Montée and Descente"),
    text: _(
      "Hold the face that one of them is waiting for, even a single die. If you have none, hold 5s and 6s for its Plus from a total of 18, or 1s and 2s for its Minus below that. With three alike, give them up only for a pair that it is waiting for.",
    ),
  },
  {
    id: "sec_scraps",
    dice: [2, 2, 1, 4, 6],
    used: 2,
    title: _("Spend poor first throws on Sec"),
    text: _(
      "If you have no better than pairs, write two 2s or two 1s there. In the second half of the game, strike its Yam on five different dice: it hardly ever comes.",
    ),
  },
  {
    id: "keep_alike",
    dice: [5, 5, 3, 3, 1],
    used: 2,
    title: _("Otherwise, hold the dice that match"),
    text: _(
      "Hold your commonest face, the higher on a tie, as long as it can still go somewhere outside Sec: its own row, 4 of a kind, Full house or Yam. Use all your throws.",
    ),
  },
];

export const AFTER_THE_LAST_THROW: RuleOfThumb[] = [
  {
    id: "ordered_first",
    dice: [4, 4, 4, 1, 6],
    used: 3,
    title: _("Serve Montée and Descente first"),
    text: _(
      "If one of them is waiting for your 4 of a kind, or for a face of which you have three, write it there. Libre can wait; they cannot.",
    ),
  },
  {
    id: "libre_bonus",
    dice: [6, 6, 6, 6, 2],
    used: 4,
    title: _("Keep Libre for good dice"),
    text: _(
      "Four 5s or four 6s go in their own row, for the bonus. Any other four make 4 of a kind. Then come the Full house, and three of a face.",
    ),
  },
  {
    id: "unblock",
    dice: [1, 3, 4, 6, 6],
    used: 0,
    title: _("Get the columns moving early"),
    text: _(
      "On a poor turn, Montée and Descente make do with two 1s, 2s, 3s or 4s. Failing that, strike Montée's Yam, and next time its Straight. The Queen does so around her third and sixth turns.",
    ),
  },
  {
    id: "sums",
    dice: [6, 6, 5, 4, 2],
    used: 5,
    title: _("Know your Plus and Minus"),
    text: _(
      "In Montée and Descente, take Plus from 18 and Minus up to 17. In Sec, then Libre, ask for more: 21 or over for Plus, 13 or under for Minus.",
    ),
  },
  {
    id: "cheapest",
    dice: [1, 2, 3, 4, 6],
    used: 1,
    title: _("When nothing fits, give up the cheapest box"),
    text: _(
      "In this order: a pair in its row (in Libre, only 1s or 2s), the 1s, Plus from 18 or else Minus, a Yam, a Straight, then whatever scores most. Each time, try Sec, Montée and Descente before Libre.",
    ),
  },
];
