/** Five alike once the Yam box is written: the joker, and the extra Yam. Both need a single column. */

import { placeOf } from "./dice.js";

/** @import { Sheet } from "./sheet.js" */

/** @param {number[]} dice */
const fiveAlike = (dice) => new Set(dice).size === 1;

/**
 * The boxes that these dice may go into as a joker, with their points. Null if they are no joker.
 * @param {Sheet} sheet @param {number[]} dice
 */
export function jokerPoints(sheet, dice) {
  const { joker, yamBox, boxes } = sheet.rules;
  if (!(joker && yamBox && sheet.has(yamBox.name) && fiveAlike(dice))) return null;
  const [[face], open] = [dice, boxes.filter(({ name }) => !sheet.has(name))];
  const [own, lower] = [open.filter(({ row }) => row.face === face), open.filter(({ row }) => !row.face)];
  const allowed = (joker === "forced" && [own, lower].find((some) => some.length)) || open;
  return Object.fromEntries(
    allowed.map(({ name, row }) => [
      name,
      row.joker && !own.length ? row.joker[face - 1] : row.scores[placeOf(dice)],
    ]),
  );
}

/** Whether the rules pay for extra Yams, and the Yam box holds points. @param {Sheet} sheet */
export function extraAtStake(sheet) {
  const { extraYam, yamBox } = sheet.rules;
  return Boolean(extraYam && yamBox && sheet.get(yamBox.name));
}

/** Whether writing these dice adds an extra Yam. @param {Sheet} sheet @param {number[]} dice */
export const earnsExtra = (sheet, dice) => fiveAlike(dice) && extraAtStake(sheet);

/** How many of the written boxes may have come from an extra Yam. @param {Sheet} sheet */
export function mostExtras(sheet) {
  if (!extraAtStake(sheet)) return 0;
  return sheet.rules.boxes.filter(({ name, row }) => row.extra.includes(sheet.get(name))).length;
}
