/** A hint that looks at the rivals' sheets. */

import { isSameMove } from "../shared/options.js";
import { ignoreRefusal } from "../shared/refusals.js";
import { adviceOn, keepKit, kitOf, positionAt, sheetOf } from "./positions.js";

/** @import { Kit } from "../shared/kit.js" */
/** @import { Advice } from "../shared/options.js" */
/** @import { Seat } from "../table/state.js" */

const NOTABLE_CHANCE = 0.005;

/** Advice by chances where a gamble pays; otherwise the `steady` one, whose points say more.
 * @param {Kit} kit @param {Seat} seat @param {Seat[]} rivals @param {Advice} steady */
export async function adviceToWin(kit, seat, rivals, steady) {
  try {
    keepKit(kit);
    const known = (await kitOf(kit.layout.fingerprint)) ?? kit;
    const bold = await adviceOn(known, { ...positionAt(seat), rivals: rivals.map(sheetOf) });
    const safe = bold.options.find((option) => isSameMove(option, steady.options[0]));
    return (bold.options[0].chance ?? 0) - (safe?.chance ?? 0) > NOTABLE_CHANCE ? bold : steady;
  } catch (error) {
    ignoreRefusal(error);
    return steady;
  }
}
