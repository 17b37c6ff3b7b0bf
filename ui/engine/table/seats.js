/** Events that change who sits at the table, and under what name. */

import { Refused } from "../rules/errors.js";
import { Sheet } from "../rules/sheet.js";
import { Solitaire } from "../rules/solitaire.js";
import { fold } from "../rules/text.js";
import { renamed } from "./evening.js";
import { expect, needs, playerName } from "./checks.js";
import { MAX_SEATS, isRematched, seatAt, withSeat } from "./state.js";

/** @import { Handlers, Seat, Table } from "./state.js" */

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
  cameAfterEnd: false,
};

/** @type {Handlers} */
export const SEATS = {
  join(table, { player, name, host, bot = null }) {
    expect(table, "lobby");
    const seat = { ...newSeat(table, player, name), host, bot };
    if (bot) needs(table, "app");
    return { ...table, seats: [...table.seats, seat] };
  },

  admit(table, { player, name }) {
    expect(table, "playing");
    const seat = { ...newSeat(table, player, name), late: true, cameAfterEnd: table.hasFinished };
    return { ...table, seats: [...table.seats, seat] };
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
