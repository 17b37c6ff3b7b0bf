/** Events that change who sits at the table, and whether it is playing. */

import { Refused } from "../rules/errors.js";
import { Sheet } from "../rules/sheet.js";
import { Solitaire } from "../rules/solitaire.js";
import { cut, fold, lengthOf, tidy } from "../rules/text.js";
import { MAX_NAME, MAX_SEATS, isFinished, isOver, isRematched, seatAt, withSeat } from "./state.js";

/** @import { Handlers, Seat, Table } from "./state.js" */

const MIN_KEPT_MS = 2000;
const VISIBLE = /[^\u200b\u200c\u200d\u2060\ufeff ]/;

const NEWCOMER = {
  step: 0,
  salt: null,
  hasThrown: false,
  hold: [],
  beforeWrite: null,
  away: false,
  left: false,
  hinted: false,
  skips: 0,
  skipsInARow: 0,
  breaks: 0,
  playedMs: 0,
  clockSeq: 0,
  keptMs: null,
};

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
  join(table, { player, name: typed, host, bot = null }) {
    expect(table, "lobby");
    const name = playerName(typed);
    if (table.seats.length === MAX_SEATS) throw new Refused("table_full", { most: MAX_SEATS });
    if (table.seats.some((seat) => fold(seat.name) === fold(name) || seat.player === player))
      throw new Refused("name_taken", { name });
    if (bot && table.settings.dice === "real") throw new Refused("needs_app_dice");
    /** @type {Seat} */
    const seat = { ...NEWCOMER, player, name, position: new Solitaire(new Sheet(table.rules)), host, bot };
    return { ...table, seats: [...table.seats, seat] };
  },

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

  salt(table, { seat: number, salt }) {
    expect(table, "lobby", "playing");
    const seat = seatAt(table, number);
    if (table.settings.dice === "real") throw new Refused("needs_app_dice");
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
