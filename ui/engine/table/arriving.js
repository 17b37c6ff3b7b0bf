/** Events that change who sits at the table, and under what name. */

import { Refused } from "../rules/errors.js";
import { Sheet } from "../rules/sheet.js";
import { Solitaire } from "../rules/solitaire.js";
import { cut, fold, lengthOf, tidy } from "../rules/text.js";
import { renamed } from "./evening.js";
import { expect, needs } from "./seating.js";
import { MAX_NAME, MAX_SEATS, isRematched, seatAt, withSeat } from "./state.js";

/** @import { Handlers, Seat, Table } from "./state.js" */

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
  actions: [],
  extraBoxes: [],
  late: false,
};

/** @param {unknown} typed */
export function playerName(typed) {
  const name = typeof typed === "string" ? tidy(cut(typed, 10 * MAX_NAME)) : "";
  if (!VISIBLE.test(fold(name)) || lengthOf(name) > MAX_NAME)
    throw new Refused("bad_name", { longest: MAX_NAME });
  return name;
}

/** @type {Handlers} */
export const ARRIVING = {
  join(table, { player, name, host, bot = null }) {
    expect(table, "lobby");
    const seat = { ...newSeat(table, player, name), host, bot };
    if (bot) needs(table, "app");
    return { ...table, seats: [...table.seats, seat] };
  },

  admit(table, { player, name }) {
    expect(table, "playing");
    return { ...table, seats: [...table.seats, { ...newSeat(table, player, name), late: true }] };
  },

  rename(table, { seat: number, name: typed }) {
    const seat = seatAt(table, number);
    expect(table, "lobby", "playing", "finished");
    if (isRematched(table)) throw new Refused("rematch_exists");
    if (seat.bot) throw new Refused("not_for_bots");
    const name = playerName(typed);
    if (table.seats.some((other) => other !== seat && fold(other.name) === fold(name)))
      throw new Refused("name_taken", { name });
    const earlierStandings = renamed(table.earlierStandings, seat.name, name);
    return withSeat({ ...table, earlierStandings }, number, { name });
  },
};

/** @param {Table} table @param {string} player @param {string} typed @returns {Seat} */
function newSeat(table, player, typed) {
  const name = playerName(typed);
  if (table.seats.length === MAX_SEATS) throw new Refused("table_full", { most: MAX_SEATS });
  if (table.seats.some((seat) => fold(seat.name) === fold(name) || seat.player === player))
    throw new Refused("name_taken", { name });
  return {
    ...NEWCOMER,
    player,
    name,
    position: new Solitaire(new Sheet(table.rules)),
    host: false,
    bot: null,
  };
}
