/** A tap on a box writes it, moves a write to it, opens the pad, or says why it cannot. */

import { find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { toast } from "../shared/toast.js";
import { openPad } from "./pad.js";
import { boxLabel } from "./sheets.js";
import { isOver } from "./state.js";
import { isBounce } from "./taps.js";

/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/**
 * Why this device's seat cannot play now.
 * @param {Table} table
 * @param {Seat} seat
 */
export function whyNotNow(table, seat) {
  const { state } = table;
  if (isOver(state)) return _("The game is over.");
  if (state.paused) return _("The game is paused.");
  if (seat.left) return _("{name} has left the game.", { name: seat.name });
  if (seat.finished) return _("The sheet is full.");
  if (seat.away) return _("{name} is on a break.", { name: seat.name });
  if (!state.active.length) return _("The game has not started yet.");
  return _("It is {name}'s turn.", { name: state.seats[state.active[0]].name });
}

/** @param {Table} table @param {Seat} seat @param {string} box */
function whyClosed(table, seat, box) {
  const label = boxLabel(box);
  if (!table.owns(seat)) return _("This sheet belongs to {name}.", { name: seat.name });
  if (box in seat.sheet) return _("{box} is already written.", { box: label });
  if (!seat.next_boxes.includes(box)) {
    const first = seat.next_boxes.find((next) => next.split(".")[0] === box.split(".")[0]) ?? "";
    return _("{box} must wait: {first} comes first.", { box: label, first: boxLabel(first) });
  }
  if (table.moving === seat.player) return _("{box} was not open to those dice.", { box: label });
  if (!table.isActive(seat)) return whyNotNow(table, seat);
  return seat.throws
    ? _("Too late for {box}: these dice are not sec.", { box: label })
    : _("Throw the dice first.");
}

/**
 * Start choosing where a seat's last write should go, or stop.
 * @param {Table} table
 * @param {Seat} seat
 */
export function toggleMove(table, seat) {
  table.moving = table.moving === seat.player ? null : seat.player;
  table.changed();
}

/** @param {Table} table @param {Seat} seat @param {string} box @returns {(() => void) | null} */
function actionFor(table, seat, box) {
  if (!table.owns(seat) || seat.left) return null;
  if (table.realDice) {
    const open = box in (seat.choices ?? {}) && !table.state.paused && table.state.countdown_ms === null;
    const correctable = box in seat.sheet && table.state.status !== "abandoned";
    return open || correctable ? () => openPad(table, seat, box) : null;
  }
  if (box === seat.last_box && Object.keys(seat.movable).length) return () => toggleMove(table, seat);
  if (table.moving === seat.player)
    return box in seat.movable ? () => table.play("move", seat, { box }) : null;
  return box in seat.legal && table.isActive(seat) ? () => table.play("write", seat, { box }) : null;
}

/** @param {Table} table */
export function mountBoxes(table) {
  find("#sheets").addEventListener("click", ({ target }) => {
    const box = target instanceof HTMLElement && target.dataset.box;
    const seat = box && table.seatOf(target.closest("[data-player]")?.getAttribute("data-player"));
    if (!seat || isBounce(box)) return;
    const action = actionFor(table, seat, box);
    if (action) action();
    else toast(whyClosed(table, seat, box));
  });
}
