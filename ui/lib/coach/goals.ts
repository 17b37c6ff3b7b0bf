/** What sets two ways of playing on apart: the scores that one reaches more often than the other. */

import type { Ending } from "../../solver/types.js";
import { theBox } from "../box-names.ts";
import { _ } from "../i18n.ts";
import type { Kit } from "../kit.ts";
import { DICE, highest, sum } from "./moves.ts";

/** To end the turn in a box with these points or better. */
export interface Goal {
  ending: Ending;
  chance: number;
  /** Its chance after the other move. */
  otherChance: number;
  /** How much of the gap between the two moves it makes. */
  weight: number;
}

const NOISE = 1e-6;

export const chanceOf = (endings: Ending[]) => sum(endings.map(({ chance }) => chance));
export const meanGain = (endings: Ending[]) => sum(endings.map(({ chance, gain }) => chance * gain));
export const endingsAbove = (endings: Ending[], gain: number) =>
  endings.filter((each) => each.gain > gain + NOISE);
export const endingsBelow = (endings: Ending[], gain: number) =>
  endings.filter((each) => each.gain < gain - NOISE);

/** A figure is made or missed, whereas a face or a sum is made more or less well. */
export function isFigure(kit: Kit, box: string): boolean {
  const { face, points } = kit.row(box);
  return !face && points.includes(0);
}

function meets(kit: Kit, ending: Ending, goal: Ending): boolean {
  if (ending.furtherYam || goal.furtherYam) return ending.furtherYam === goal.furtherYam;
  if (ending.box !== goal.box) return false;
  if (isFigure(kit, goal.box)) return ending.points > 0;
  return kit.row(goal.box).difference === "minus"
    ? ending.points <= goal.points
    : ending.points >= goal.points;
}

/** The goals above `bar` that `endings` reach more often than `others`: one a box, the weightiest first. */
export function goalsOf(kit: Kit, endings: Ending[], others: Ending[], bar: number): Goal[] {
  const weightOf = (met: Ending[]) => meanGain(met) - bar * chanceOf(met);
  const goals = endingsAbove(endings, bar)
    .filter(({ points, furtherYam }) => points > 0 || furtherYam)
    .map((ending) => {
      const met = endings.filter((each) => meets(kit, each, ending));
      const othersMet = others.filter((each) => meets(kit, each, ending));
      const weight = weightOf(met) - weightOf(othersMet);
      return { ending, chance: chanceOf(met), otherChance: chanceOf(othersMet), weight };
    })
    .filter(({ chance, otherChance, weight }) => weight > NOISE && chance > otherChance + NOISE);
  const placeOf = ({ ending }: Goal) => (ending.furtherYam ? "" : ending.box);
  return [...new Set(goals.map(placeOf))]
    .flatMap(
      (place) =>
        highest(
          goals.filter((goal) => placeOf(goal) === place),
          ({ weight }) => weight,
        ) ?? [],
    )
    .sort((one, other) => other.weight - one.weight);
}

/** Such as "four 5s"; nothing unless so many dice of the box's face make these points. */
export function diceOfFace(kit: Kit, box: string, points: number): string | undefined {
  const { face } = kit.row(box);
  if (!face) return undefined;
  return [
    _("one {face}", { face }),
    _("two {face}s", { face }),
    _("three {face}s", { face }),
    _("four {face}s", { face }),
    _("five {face}s", { face }),
  ][points / face - 1];
}

/** Such as "at least four 5s". */
export function leastDice(kit: Kit, box: string, points: number): string | undefined {
  const dice = diceOfFace(kit, box, points);
  return dice && points < DICE * (kit.row(box).face ?? 0) ? _("at least {dice}", { dice }) : dice;
}

export function columnName(kit: Kit, box: string): string {
  return kit.words.columns[kit.boxes.get(box)?.column ?? 0];
}

/** Such as "at least four 5s in Montée", "the Yam in Sec" or "9 or less for the Minus in Libre". */
export function describeGoal(kit: Kit, { box, points, furtherYam }: Ending): string {
  if (furtherYam) return _("another Yam");
  if (isFigure(kit, box)) return theBox(kit, box);
  const dice = leastDice(kit, box, points);
  if (dice)
    return kit.layout.columns.length > 1
      ? _("{dice} in {column}", { dice, column: columnName(kit, box) })
      : dice;
  const values = { points, box: theBox(kit, box) };
  return kit.row(box).difference === "minus"
    ? _("{points} or less for {box}", values)
    : _("{points} or more for {box}", values);
}
