/** The checks that several kinds of event share. */

import { Refused } from "../rules/errors.js";
import { cut, fold, lengthOf, tidy } from "../rules/text.js";
import { MAX_NAME, isFinished, seatAt } from "./state.js";

/** @import { Table } from "./state.js" */

const VISIBLE = /[^\u200b\u200c\u200d\u2060\ufeff ]/;

/** @param {unknown} typed */
export function playerName(typed) {
  const name = typeof typed === "string" ? tidy(cut(typed, 10 * MAX_NAME)) : "";
  if (!VISIBLE.test(fold(name)) || lengthOf(name) > MAX_NAME)
    throw new Refused("bad_name", { longest: MAX_NAME });
  return name;
}

/** @param {Table} table @param {...Table["status"]} statuses */
export function expect({ status }, ...statuses) {
  if (statuses.includes(status)) return;
  throw new Refused(
    status === "lobby" ? "not_started" : status === "playing" ? "already_started" : "game_over",
  );
}

/** @param {Table} table @param {"app" | "real"} dice */
export function needs(table, dice) {
  if (table.settings.dice !== dice) throw new Refused(dice === "app" ? "needs_app_dice" : "needs_real_dice");
}

/** The seat, if its player has not left a game under way. @param {Table} table @param {number} number */
export function seated(table, number) {
  const seat = seatAt(table, number);
  expect(table, "playing");
  if (seat.left) throw new Refused("player_left", { name: seat.name });
  return seat;
}

/** The seat, if it has turns to play. @param {Table} table @param {number} number */
export function stillIn(table, number) {
  const seat = seated(table, number);
  if (isFinished(seat)) throw new Refused("sheet_full");
  return seat;
}
