/** A position that the address brings from a review, a puzzle or a hint. */

import { FACES } from "../../engine/rules/dice.js";
import { kitOf } from "../../lib/coach/kits.ts";
import { DICE, positionOf } from "../../lib/coach/moves.ts";
import { _ } from "../../lib/i18n.ts";
import { toast } from "../../lib/toast.tsx";

function read(text: string) {
  try {
    const { sheet, dice, throw: throws, sec, announced } = JSON.parse(text);
    const isSound =
      Object.values(sheet).every(Number.isInteger) &&
      dice.length === DICE &&
      dice.every((face: number) => FACES.includes(face)) &&
      [1, 2, 3].includes(throws);
    return isSound && positionOf({ sheet, dice, throw: throws, sec: Boolean(sec), announced });
  } catch {
    return false;
  }
}

export async function lentPosition() {
  const carried = new URLSearchParams(location.hash.slice(1));
  if (!carried.has("position")) return null;
  const position = read(carried.get("position") ?? "");
  const kit = await kitOf(carried.get("rules") ?? "");
  if (position && kit) return { position, kit };
  const unknown = _("This position needs house rules that this phone does not have.");
  toast(position ? unknown : _("The position in this link is damaged."), "error");
  return null;
}
