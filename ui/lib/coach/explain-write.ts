/** A write in words: what its box is worth, and what these points win or lose there. */

import type { AnalysedOption, Analysis } from "../../solver/types.js";
import { boxName } from "../box-names.ts";
import { _, ngettext, number } from "../i18n.ts";
import type { Kit } from "../kit.ts";
import { columnName, diceOfFace, isFigure, leastDice } from "./goals.ts";

export type Write = AnalysedOption & { write: string; points: number };

/** How a move is spoken of: whether it is the better of two, and how finely their figures must be told. */
export interface Tone {
  isBetter: boolean;
  decimals: number;
}

const isNothing = (gain: number, { decimals }: Tone) => !Number(gain.toFixed(decimals));

export function pointsText(
  gain: number,
  { decimals }: Pick<Tone, "decimals">,
  reason?: Write["reason"],
): string {
  const amount = Number(Math.abs(gain).toFixed(decimals));
  const points = ngettext("{amount} point", "{amount} points", amount, {
    amount: number(amount, decimals),
  });
  return reason === "bonus_behind" && gain < 0 ? _("{points}, counting the bonus", { points }) : points;
}

/** What a move does to the total that she expected before the turn, as the end of a sentence. */
export function balance(gain: number, tone: Tone, reason?: Write["reason"]): string {
  if (isNothing(gain, tone)) return tone.isBetter ? _("you lose nothing") : _("you gain nothing");
  const points = pointsText(gain, tone, reason);
  if (gain > 0)
    return tone.isBetter ? _("you gain {points}", { points }) : _("you gain only {points}", { points });
  return tone.isBetter ? _("you lose only {points}", { points }) : _("you lose {points}", { points });
}

function struck(kit: Kit, { write, endings: [{ gain }], reason }: Write, tone: Tone): string {
  const box = boxName(kit, write);
  if (isNothing(gain, tone)) return _("{box} is worth next to nothing now.", { box });
  if (gain > 0)
    return _("{box} is only in the way: by striking it, {balance}.", { box, balance: balance(gain, tone) });
  const points = pointsText(gain, tone, reason);
  return tone.isBetter
    ? _("{box} is now worth only {points}.", { box, points })
    : _("{box} is still worth {points}.", { box, points });
}

/** What the box asks for: a figure's worth, or the least score with which she loses nothing. */
function standard(kit: Kit, { scales }: Analysis, { write }: Write, tone: Tone): string {
  const [scale, box] = [scales[write], boxName(kit, write)];
  const isMinus = kit.row(write).difference === "minus";
  const worstFirst = isMinus ? [...scale].reverse() : scale;
  const enough = worstFirst.find(({ gain }) => gain >= 0);
  // To call for a perfect score would be true, and a poor rule to remember.
  const isOutOfReach = !enough || (enough === worstFirst.at(-1) && !isFigure(kit, write));
  if (isOutOfReach) return tone.isBetter ? "" : _("{box} is worth more while it stays open.", { box });
  if (enough === worstFirst[0]) return "";
  if (isFigure(kit, write))
    return _("{box} is worth {points} on average.", { box, points: pointsText(scale[0].gain, tone) });
  const { points } = enough;
  const dice = leastDice(kit, write, points);
  if (dice && kit.layout.columns.length === 1) return _("This box calls for {dice}.", { dice });
  if (dice) return _("{box} calls for {dice}.", { box: columnName(kit, write), dice });
  return isMinus
    ? _("{box} calls for {points} or less.", { box, points })
    : _("{box} calls for {points} or more.", { box, points });
}

/** The better move may give up a bonus, and says so. The worse one is never thanked for winning it. */
function bonusRemark(kit: Kit, { write, reason }: Write, { isBetter }: Tone): string {
  const column = columnName(kit, write);
  const isAlone = kit.layout.columns.length === 1;
  if (reason === "bonus_lost")
    return isAlone ? _("The bonus is lost.") : _("The bonus of {column} is lost.", { column });
  if (reason !== "bonus_won" || !isBetter) return "";
  return isAlone ? _("It wins the bonus.") : _("It wins the bonus of {column}.", { column });
}

export function explainWrite(kit: Kit, analysis: Analysis, write: Write, tone: Tone): string[] {
  const { points, reason, endings } = write;
  const [{ gain }] = endings;
  if (!points) return [struck(kit, write, tone), bonusRemark(kit, write, tone)];
  const isLesserEvil = tone.isBetter && gain < 0;
  return [
    isLesserEvil ? "" : standard(kit, analysis, write, tone),
    _("With {score} there, {balance}.", {
      score: diceOfFace(kit, write.write, points) ?? points,
      balance: balance(gain, tone, reason),
    }),
    bonusRemark(kit, write, tone),
  ];
}
