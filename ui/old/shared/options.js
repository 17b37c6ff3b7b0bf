/** The solver's options, in words. */

import { dice } from "./dice.js";
import { _, number, percent } from "./i18n.js";

/** @import { Kit } from "./kit.js" */
/** @import { Aim } from "../../solver/types.js" */

/**
 * @typedef {import("../../solver/types.js").Advice} Advice
 * @typedef {import("../../solver/types.js").Option} Option
 * @typedef {{keep: number[]} | {write: string} | {announce: string}} Move
 */

/** @param {Kit} kit @param {{write: string, points: number}} option */
export function describeWrite(kit, { write, points }) {
  const box = kit.label(write);
  return points ? _("Write {points} in {box}", { points, box }) : _("Strike {box}", { box });
}

/** @param {Kit} kit @param {Option} option */
export function describe(kit, option) {
  if ("write" in option) return [describeWrite(kit, option)];
  if ("announce" in option) return [_("Announce {box}", { box: kit.called(option.announce) })];
  return option.keep.length ? [_("Keep"), " ", dice(option.keep)] : [_("Rethrow all five dice")];
}

/** @param {Move} move */
function nameOf(move) {
  if ("keep" in move) return [...move.keep].sort().join("");
  return "write" in move ? `write ${move.write}` : `announce ${move.announce}`;
}

/** @param {Move} one @param {Move} other */
export const isSameMove = (one, other) => nameOf(one) === nameOf(other);

/** Its chance, if there is a target or a rival; otherwise what it loses against the best, if anything.
 * @param {Option} option @param {Option} best */
export function price({ chance, expected }, best) {
  if (chance !== undefined) return percent(chance);
  const cost = best.expected - expected;
  return cost ? number(-cost, cost < 0.05 ? 2 : 1) : "";
}

/** Such as "Full (35%)". @param {Kit} kit @param {Aim} aim */
export function describeAim({ layout, words }, { row: name, points, chance }) {
  const at = layout.rows.findIndex((row) => row.name === name);
  const [{ face }, row] = [layout.rows[at], words.rows[at].label];
  if (points === null) return `${row}\u00a0(${percent(chance)})`;
  const goal = face
    ? _("{points} or better in the {face}s", { points, face })
    : _("{points} or better in {row}", { points, row });
  return `${goal}\u00a0(${percent(chance)})`;
}

/** What a hold is going for, or what a write does; empty if there is nothing to say.
 * @param {Kit} kit @param {Option} option @param {boolean} isBest */
export function describeReason(kit, { aims, reason }, isBest) {
  if (aims) return _("Going for: {aims}.", { aims: aims.map((aim) => describeAim(kit, aim)).join(", ") });
  if (isBest && (reason === "bonus_behind" || reason === "bonus_lost"))
    return _("It hurts the bonus, but anything else costs more.");
  const reasons = {
    bonus_won: _("It wins the bonus."),
    bonus_ahead: _("It keeps you on course for the bonus."),
    bonus_behind: _("It puts you behind for the bonus."),
    bonus_lost: _("It gives up the bonus of this column."),
    sec: _("A Sec box is hard to fill, and these dice fit."),
    sacrifice: isBest ? _("It gives up this box to spare the others.") : "",
  };
  return reason ? reasons[reason] : "";
}

/** @param {Advice} advice */
export const methodOf = ({ exact, approximate, options }) =>
  exact ? "exact" : approximate ? "columns" : options[0].chance === undefined ? "network" : "spread";

/** @param {string} method */
export function methodNote(method) {
  if (method === "exact") return _("These values are exact.");
  if (method === "spread")
    return _("These chances are estimates. That of a target becomes exact in the last six turns.");
  return method === "network"
    ? _("These values are close estimates. They become exact in the last turns.")
    : _("These values are approximate: the bot has not practised these rules.");
}
