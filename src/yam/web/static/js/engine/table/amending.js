/** Events that mend a sheet of real dice after the fact. */

import { Refused } from "../rules/errors.js";
import { Solitaire } from "../rules/solitaire.js";
import { expect, needs } from "./seating.js";
import { isRematched, nextToPlay, seatAt, withAction, withSeat } from "./state.js";

/** @import { Sheet } from "../rules/sheet.js" */
/** @import { Handlers, Table } from "./state.js" */

/**
 * The boxes that their column's order forbids to empty, each with the written box that follows it.
 * @param {Sheet} sheet @returns {Map<string, string>}
 */
export function pinned(sheet) {
  return new Map(
    sheet.rules.boxes.flatMap(({ name, after }) =>
      after !== null && sheet.has(name) ? [[after, name]] : [],
    ),
  );
}

/** @type {Handlers} */
export const AMENDING = {
  correct(table, { seat, box, points }) {
    const { sheet } = amendable(table, seat).position;
    return withAction(
      withSheet(table, seat, sheet.correct(box, points)),
      seat,
      "correct",
      box,
      box,
      sheet.get(box),
    );
  },

  erase(table, { seat, box }) {
    const { sheet } = reopenable(table, seat).position;
    return withAction(withSheet(table, seat, without(sheet, box)), seat, "erase", box, box, sheet.get(box));
  },

  relocate(table, { seat, origin, box, points }) {
    const { sheet } = reopenable(table, seat).position;
    if (box === origin) throw new Refused("box_written", { box });
    const after = withSheet(table, seat, without(sheet, origin).write(box, points));
    return withAction(after, seat, "relocate", box, origin, sheet.get(origin));
  },

  undo(table, event) {
    if (event.box !== reopenable(table, event.seat).position.sheet.lastBox)
      throw new Refused("nothing_to_undo");
    return AMENDING.erase(markerBack(table, event.seat), event);
  },

  take_back(table, { seat, box }) {
    const { actions, position } = reopenable(table, seat);
    const action = actions.at(-1);
    if (!action || action.box !== box) throw new Refused("nothing_to_undo");
    const { type, origin, earlier_points } = action;
    let sheet = type === "write" || type === "relocate" ? position.sheet.erase(box) : position.sheet;
    if (origin === null || earlier_points === null) table = markerBack(table, seat);
    else sheet = sheet[type === "correct" ? "correct" : "write"](origin, earlier_points);
    return withSeat(withSheet(table, seat, sheet), seat, { actions: actions.slice(0, -1) });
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

/** @param {Sheet} sheet @param {string} box */
function without(sheet, box) {
  const later = pinned(sheet).get(box);
  if (later) throw new Refused("box_pinned", { box, first: later });
  return sheet.erase(box);
}

/** The marker comes back to her unless someone else has played since. @param {Table} table @param {number} number */
function markerBack(table, number) {
  return nextToPlay(table, number + 1) === table.turn ? { ...table, turn: number } : table;
}

/** @param {Table} table @param {number} number @param {Sheet} sheet */
function withSheet(table, number, sheet) {
  const changes = { position: new Solitaire(sheet), step: table.seats[number].step + 1 };
  return withSeat(sheet.finished ? table : { ...table, status: "playing" }, number, changes);
}
