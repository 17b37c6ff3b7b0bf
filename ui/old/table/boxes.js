/** A tap on a box writes it, moves a write to it, opens the pad, or says why it cannot. */

import { find } from "../shared/dom.js";
import { _, explain } from "../shared/i18n.js";
import { toast } from "../shared/toast.js";
import { isNext } from "./looks.js";
import { openPad } from "./pad.js";
import { expectedSheet, pendingBoxes } from "./pending.js";

/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** The write that its next player has said was no slip, as `seat:step`. */
let cleared = "";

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
  if (!closed || seat.barred) return whyBarred(seat) ?? _("Throw the dice first.");
  if (closed.code === "not_sec") return _("Too late for {box}: it takes no rethrown dice.", values);
  return explain(closed.code, values);
}

/**
 * On one screen a write brings up the next sheet, under the writer's finger. Until that seat has thrown by
 * hand, a tap on the same box may still be the writer's. This is that writer.
 * @param {Table} table @param {Seat} seat
 */
export function slipper(table, seat) {
  const { recent, seats, settings } = table.state;
  if (table.realDice || seat !== table.onTurn || seat.throws > Number(settings.auto_throw)) return undefined;
  const latest = recent.filter((event) => event.box && table.owns(seats[event.seat])).at(-1);
  const writer = latest && seats[latest.seat];
  if (!writer || writer === seat || cleared === `${writer.player}:${writer.step}`) return undefined;
  return Object.keys(writer.movable).length ? writer : undefined;
}

/** Start choosing where a seat's last write should go, or stop. @param {Table} table @param {Seat} seat */
export function toggleMove(table, seat) {
  if (table.moving === seat.player) table.view(null);
  else table.startMove(seat, seat.last_box ?? "");
}

/** Leave a write where it is, and give its box to the next player. @param {Table} table @param {Seat} seat */
export function cancelMove(table, seat) {
  cleared = `${seat.player}:${seat.step}`;
  table.view(null);
}

/** @param {Table} table @param {Seat} seat @param {string} box @returns {(() => void) | null} */
function entryFor(table, seat, box) {
  const pending = pendingBoxes(table.pending, seat);
  const origin = table.moving === seat.player ? table.origin : undefined;
  if (box === origin) return () => table.view(null);
  const possible =
    box in expectedSheet(table.pending, seat)
      ? !origin && (table.may("correct", seat) || pending.has(box))
      : table.may("play", seat) && (origin || !seat.barred) && isNext(table, seat, box, pending);
  return possible ? () => openPad(table, seat, box, origin) : null;
}

/** @param {Table} table @param {Seat} seat @param {string} box @returns {(() => void) | null} */
function actionFor(table, seat, box) {
  if (table.realDice) return entryFor(table, seat, box);
  if (!table.may("play", seat)) return null;
  const writer = slipper(table, seat);
  if (writer?.last_box === box) return () => toggleMove(table, writer);
  if (box === seat.last_box && Object.keys(seat.movable).length) return () => toggleMove(table, seat);
  if (table.moving === seat.player) {
    const shown = { points: seat.movable[box], emptied: seat.last_box ?? undefined };
    return box in seat.movable ? () => table.play("move", seat, { box }, shown) : null;
  }
  const points = seat.legal[box];
  return box in seat.legal && !seat.barred ? () => table.play("write", seat, { box }, { points }) : null;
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
