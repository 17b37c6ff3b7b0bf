/** A tap on a box writes it, moves a write to it, opens the pad, or says why it cannot. */

import { find } from "../shared/dom.js";
import { _, explain } from "../shared/i18n.js";
import { toast } from "../shared/toast.js";
import { openPad } from "./pad.js";

/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** Why a seat cannot play now, if it cannot. @param {Seat} seat */
export function whyBarred({ barred }) {
  return barred && explain(barred.code, barred);
}

/** @param {Table} table @param {Seat} seat @param {string} box */
function whyClosed(table, seat, box) {
  const { kit } = table;
  const closed = seat.closed.find(({ boxes }) => boxes.some((index) => kit.layout.boxes[index].name === box));
  const values = { box: kit.label(box), first: kit.label(closed?.first ?? ""), name: seat.name };
  if (!table.owns(seat)) return _("This sheet belongs to {name}.", values);
  if (box in seat.sheet) return _("{box} is already written.", values);
  if (closed?.code === "out_of_order") return _("{box} must wait: {first} comes first.", values);
  if (table.moving === seat.player) return _("{box} was not open to those dice.", values);
  return (
    whyBarred(seat) ??
    (closed ? _("Too late for {box}: these dice are not sec.", values) : _("Throw the dice first."))
  );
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
  if (table.realDice && box in seat.sheet)
    return table.may("correct", seat) ? () => openPad(table, seat, box) : null;
  if (!table.may("play", seat)) return null;
  if (table.realDice)
    return box in (seat.choices ?? {}) && !seat.barred ? () => openPad(table, seat, box) : null;
  if (box === seat.last_box && Object.keys(seat.movable).length) return () => toggleMove(table, seat);
  if (table.moving === seat.player)
    return box in seat.movable ? () => table.play("move", seat, { box }) : null;
  return box in seat.legal && !seat.barred ? () => table.play("write", seat, { box }) : null;
}

/** @param {Table} table */
export function mountBoxes(table) {
  find("#sheets").addEventListener("click", ({ target }) => {
    const box = target instanceof HTMLElement && target.dataset.box;
    const seat = box && table.seatOf(target.closest("[data-player]")?.getAttribute("data-player"));
    if (!seat) return;
    const action = actionFor(table, seat, box);
    if (action) action();
    else toast(whyClosed(table, seat, box));
  });
}
