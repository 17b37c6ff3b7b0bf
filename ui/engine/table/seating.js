/** Events that change whether a table is playing, and who still is. */

import { Refused } from "../rules/errors.js";
import { integer } from "../rules/fields.js";
import { MAX_PACE_MS } from "./settings.js";
import { isFinished, isOver, isRematched, seatAt, withSeat } from "./state.js";

/** @import { Handlers, Table } from "./state.js" */

const MIN_KEPT_MS = 2000;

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
function seated(table, number) {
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

/** @type {Handlers} */
export const SEATING = {
  start(table) {
    expect(table, "lobby");
    if (table.seats.every((seat) => seat.bot)) throw new Refused("last_player");
    return { ...table, status: "playing", countingDown: table.settings.clock_s !== null };
  },

  go(table) {
    expect(table, "playing");
    if (!table.countingDown) throw new Refused("already_started");
    return { ...table, countingDown: false };
  },

  pause(table) {
    expect(table, "playing");
    if (table.paused) throw new Refused("paused");
    return { ...table, paused: true };
  },

  resume(table) {
    expect(table, "playing");
    if (!table.paused) throw new Refused("not_paused");
    return { ...table, paused: false, seats: table.seats.map((seat) => ({ ...seat, keptMs: null })) };
  },

  abandon(table) {
    expect(table, "playing");
    return { ...table, status: "abandoned" };
  },

  rematch(table, { at }) {
    if (!isOver(table)) throw new Refused("game_not_over");
    if (isRematched(table)) throw new Refused("rematch_exists");
    return { ...table, rematchedAtMs: at };
  },

  rematch_deleted(table) {
    if (!isOver(table)) throw new Refused("game_not_over");
    return { ...table, rematchedAtMs: null };
  },

  pace(table, { pace_ms }) {
    expect(table, "lobby", "playing");
    return { ...table, botPaceMs: integer(pace_ms, "pace_ms", 0, MAX_PACE_MS) };
  },

  salt(table, { seat: number, salt }) {
    expect(table, "lobby", "playing");
    const seat = seatAt(table, number);
    needs(table, "app");
    if (!/^[0-9A-Za-z_-]{1,64}$/.test(salt)) throw new Refused("bad_salt");
    if (seat.hasThrown || seat.salt !== null) throw new Refused("salt_too_late");
    return withSeat(table, number, { salt });
  },

  break(table, { seat: number, left_ms }) {
    const seat = seated(table, number);
    if (seat.bot) throw new Refused("not_for_bots");
    if (seat.away) throw new Refused("on_break", { name: seat.name });
    const keptMs =
      seat.position.throws && left_ms !== undefined ? Math.max(MIN_KEPT_MS, left_ms) : seat.keptMs;
    return withSeat(table, number, { away: true, breaks: seat.breaks + 1, keptMs });
  },

  back(table, { seat }) {
    if (!seated(table, seat).away) throw new Refused("not_on_break");
    return withSeat(table, seat, { away: false });
  },

  leave(table, { seat }) {
    stillIn(table, seat);
    return withSeat(table, seat, { left: true, away: false, beforeWrite: null });
  },
};
