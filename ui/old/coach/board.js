/** A position to look at: its sheet, and the moves that were or could be made. */

import { RuleSet } from "../../engine/rules/ruleset.js";
import { Sheet } from "../../engine/rules/sheet.js";
import { element, find, setAttributes, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { describe, describeReason } from "../shared/options.js";
import { drawFilledSheet } from "../shared/sheet.js";

/** @import { Kit } from "../shared/kit.js" */
/** @import { Option } from "../shared/options.js" */

/** @param {Kit} kit @param {Record<string, number>} written @param {boolean} [live] */
export function drawBoard(kit, written, live = false) {
  const sheet = drawFilledSheet(kit, written, Sheet.of(new RuleSet(kit.data), written), { live });
  sheet.classList.add("board");
  return sheet;
}

/** Show where a move goes, if it names a box. @param {Element} board @param {Option} option @param {"played" | "best"} mark */
export function markMove(board, option, mark) {
  if ("keep" in option) return;
  const box = find(`[data-box="${"write" in option ? option.write : option.announce}"]`, board);
  if ("write" in option) setText(box, option.points);
  setAttributes(box, { "data-move": mark });
}

/** A move, and under it why. @param {Kit} kit @param {string} label @param {Option} option @param {boolean} isBest */
export function moveLine(kit, label, option, isBest) {
  const why = describeReason(kit, option, isBest);
  return element(
    "span",
    { class: "move" },
    element("small", {}, label),
    " ",
    element(isBest ? "b" : "span", { class: isBest && "gain" }, ...describe(kit, option)),
    " ",
    why !== "" && element("small", { class: "why" }, why),
  );
}

/** @param {Kit} kit @param {{turn: number, throw: number, announced?: string | null}} decision */
export function moment(kit, { turn, throw: throws, announced }) {
  const when = _("Turn {turn}, throw {throw}", { turn, throw: throws });
  return announced ? `${when} · ${_("announced: {box}", { box: kit.called(announced) })}` : when;
}
