/** A position that the address brings from a review, a puzzle or a hint. */

import { kitOf, positionOf } from "../coach/positions.js";
import { _ } from "../shared/i18n.js";
import { toast } from "../shared/toast.js";
import { DICE } from "./position.js";

/** @param {string} text */
function read(text) {
  try {
    const { sheet, dice, throw: throws, sec, announced } = JSON.parse(text);
    const isSound =
      Object.values(sheet).every(Number.isInteger) &&
      dice.length === DICE &&
      dice.every((/** @type {number} */ face) => [1, 2, 3, 4, 5, 6].includes(face)) &&
      [1, 2, 3].includes(throws);
    return isSound && { ...positionOf({ sheet, dice, throw: throws, sec: Boolean(sec), announced }), dice };
  } catch {
    return false;
  }
}

export async function lentPosition() {
  addEventListener("hashchange", () => location.reload());
  const carried = new URLSearchParams(location.hash.slice(1));
  if (!carried.has("position")) return null;
  const [position, kit] = [read(carried.get("position") ?? ""), await kitOf(carried.get("rules") ?? "")];
  if (position && kit) return { position, kit };
  const unknown = _("This position needs house rules that this phone does not have.");
  toast(position ? unknown : _("The position in this link is damaged."), "error");
  return null;
}
