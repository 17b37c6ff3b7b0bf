/** Events that start, pause and end a game, and set its pace and salts. */

import { Refused } from "../rules/errors.js";
import { integer } from "../rules/fields.js";
import { expect, needs } from "./checks.js";
import { MAX_PACE_MS } from "./settings.js";
import { isOver, isRematched, seatAt, withSeat } from "./state.js";

/** @import { Handlers } from "./state.js" */

/** @type {Handlers} */
export const STATUS = {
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
};
