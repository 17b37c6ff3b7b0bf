/** Events that mend a sheet of real dice after the fact. */

import { Refused } from "../rules/errors.js";
import { EditedSheet } from "./edited-sheet.js";
import { expect, needs } from "./checks.js";
import { isRematched, nextToPlay, seatAt, withAction, withSeat } from "./state.js";

/** @import { Handlers, Seat, Table } from "./state.js" */

/** @type {Handlers} */
export const AMENDING = {
  correct(table, { seat: number, box, points, extra_yam }) {
    const seat = amendable(table, number);
    const after = withSheet(table, number, EditedSheet.of(seat).correct(box, points, extra_yam));
    return withAction(after, number, "correct", box, entryIn(seat, box));
  },

  erase(table, { seat: number, box }) {
    const seat = reopenable(table, number);
    const after = withSheet(table, number, EditedSheet.of(seat).erase(box));
    return withAction(after, number, "erase", box, entryIn(seat, box));
  },

  relocate(table, { seat: number, origin, box, points, extra_yam }) {
    const seat = reopenable(table, number);
    if (box === origin) throw new Refused("box_written", { box });
    const after = withSheet(table, number, EditedSheet.of(seat).erase(origin).write(box, points, extra_yam));
    return withAction(after, number, "relocate", box, entryIn(seat, origin));
  },

  undo(table, event) {
    if (event.box !== reopenable(table, event.seat).position.sheet.lastBox)
      throw new Refused("nothing_to_undo");
    return AMENDING.erase(markerBack(table, event.seat), event);
  },

  take_back(table, { seat: number, box }) {
    const seat = reopenable(table, number);
    const action = seat.actions.at(-1);
    if (!action || action.box !== box) throw new Refused("nothing_to_undo");
    const { type, origin, earlier_points, earlier_extra } = action;
    let edited = EditedSheet.of(seat);
    if (type === "write" || type === "relocate") edited = edited.erase(box);
    if (origin === null || earlier_points === null) table = markerBack(table, number);
    else edited = edited[type === "correct" ? "correct" : "write"](origin, earlier_points, earlier_extra);
    return withSeat(withSheet(table, number, edited), number, { actions: seat.actions.slice(0, -1) });
  },
};

/** @param {Table} table @param {number} number */
function amendable(table, number) {
  needs(table, "real");
  expect(table, "playing", "finished");
  const seat = seatAt(table, number);
  if (seat.left) throw new Refused("player_left", { name: seat.name });
  return seat;
}

/** @param {Table} table @param {number} number */
function reopenable(table, number) {
  const seat = amendable(table, number);
  if (isRematched(table)) throw new Refused("rematch_exists");
  return seat;
}

/** @param {Seat} seat @param {string} box */
function entryIn({ position, extraBoxes }, box) {
  return { origin: box, earlier_points: position.sheet.get(box), earlier_extra: extraBoxes.includes(box) };
}

/** The marker comes back to her unless someone else has played since. @param {Table} table @param {number} number */
function markerBack(table, number) {
  return nextToPlay(table, number + 1) === table.turn ? { ...table, turn: number } : table;
}

/** @param {Table} table @param {number} number @param {EditedSheet} edited @returns {Table} */
function withSheet(table, number, { changes }) {
  const after = withSeat(table, number, { ...changes, step: table.seats[number].step + 1 });
  return changes.position.sheet.finished ? after : { ...after, status: "playing" };
}
