/** What a table chooses before it plays. */

import { Fields } from "../rules/fields.js";

/**
 * @typedef {object} Settings
 * @property {string} dice `app` or `real`
 * @property {string} order `turns` or `race`
 * @property {number | null} clock_s
 * @property {string} on_timeout `pass` or `strike`
 * @property {boolean} auto_throw
 * @property {boolean} hints
 */

export const BOT_LEVELS = ["novice", "regular", "expert", "queen"];
export const MIN_CLOCK_S = 2;
export const MAX_CLOCK_S = 600;
export const MAX_PACE_MS = 10_000;
export const REAL_DICE_CLOCK_FACTOR = 4;

const DEFAULTS = {
  dice: "app",
  order: "turns",
  clock_s: null,
  on_timeout: "pass",
  auto_throw: false,
  hints: false,
};

/** @param {any} data @returns {Settings} */
export function readSettings(data) {
  new Fields(data, "settings").only(Object.keys(DEFAULTS));
  const fields = new Fields({ ...DEFAULTS, ...data });
  const dice = fields.choice("dice", ["app", "real"]);
  const order = fields.choice("order", ["turns", "race"]);
  const cost = fields.choice("on_timeout", ["pass", "strike"]);
  const [auto_throw, hints] = [fields.flag("auto_throw"), fields.flag("hints")];
  const clock_s = fields.has("clock_s") ? fields.integer("clock_s", MIN_CLOCK_S, MAX_CLOCK_S) : null;
  return { dice, order, clock_s, on_timeout: order === "race" ? "strike" : cost, auto_throw, hints };
}

/** The time that a clock starts with; 0 with no clock. @param {Settings} settings */
export function allowanceMs({ clock_s, dice }) {
  return (clock_s ?? 0) * 1000 * (dice === "real" ? REAL_DICE_CLOCK_FACTOR : 1);
}
