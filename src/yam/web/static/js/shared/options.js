/** The solver's options, in words. */

import { dice } from "./dice.js";
import { _ } from "./i18n.js";

/** @import { Kit } from "./kit.js" */

/**
 * @typedef {{keep: number[], expected: number}} Keep
 * @typedef {{write: string, points: number, expected: number}} Write
 * @typedef {Keep | Write} Option
 * @typedef {{exact: boolean, approximate: boolean, method: string, options: Option[]}} Advice
 */

/** @param {Kit} kit @param {Omit<Write, "expected">} option */
export function describeWrite(kit, { write, points }) {
  const box = kit.label(write);
  return points ? _("Write {points} in {box}", { points, box }) : _("Strike {box}", { box });
}

/** @param {Kit} kit @param {Option} option */
export function describe(kit, option) {
  if ("write" in option) return [describeWrite(kit, option)];
  return option.keep.length ? [_("Keep"), " ", dice(option.keep)] : [_("Rethrow all five dice")];
}

/** @param {string} method */
export function methodNote(method) {
  if (method === "exact") return _("These values are exact.");
  return method === "network"
    ? _("These values are close estimates. They become exact in the last turns.")
    : _("These values are approximate: the bot has not practised these rules.");
}
