/** Events by which a player takes a break, comes back or leaves. */

import { Refused } from "../rules/errors.js";
import { seated, stillIn } from "./checks.js";
import { withSeat } from "./state.js";

/** @import { Handlers } from "./state.js" */

const MIN_KEPT_MS = 2000;

/** @type {Handlers} */
export const BREAKS = {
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
