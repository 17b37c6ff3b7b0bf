/** What each box and sum of a sheet shows during play. */

import { _, number } from "../../../lib/i18n.ts";
import type { Kit, Row, Sum } from "../../../lib/kit.ts";
import type { PendingBoxes } from "../pending.ts";
import type { Seat } from "../state.ts";
import { table } from "../table.ts";
import { aimOf } from "./announcing.ts";

/** Three dice of each face make the bonus. */
const GOOD_SHARE_OF_FACE = 3 / 5;
/** Of the range of a sum: from 22 in Plus, and up to 13 in Moins. */
const GOOD_SHARE_OF_SUM = 1 / 3;

export type BoxState =
  "empty" | "open" | "closed" | "score" | "zero" | "target" | "pending" | "written" | "struck";

/** Whether these points are worth a glance. It is a matter of the row alone, and no advice. */
export function isGood({ face, difference, points: possible }: Row, points: number) {
  const [least, most] = [possible[0], possible[possible.length - 1]];
  if (face) return points >= GOOD_SHARE_OF_FACE * most;
  if (!least && !difference) return points > 0;
  return (difference === "minus" ? points - least : most - points) <= GOOD_SHARE_OF_SUM * (most - least);
}

/** The boxes open to these dice that the next throw, with the dice held now, would close. */
export function closingBoxes(seat: Seat) {
  if (aimOf(seat)) return [];
  const { all_five, holding } = seat.closing;
  return (table.held(seat).length ? holding : all_five).map((index) => table.kit.layout.boxes[index].name);
}

/** Whether a column's order allows a box, once the pending entries are in. */
export function isNext(seat: Seat, box: string, pending: PendingBoxes) {
  if (!pending.size) return seat.next_boxes.includes(box);
  const { boxes, columns } = table.kit.layout;
  const index = boxes.findIndex(({ name }) => name === box);
  const { column } = boxes[index];
  const isWritten = (name: string) => (pending.has(name) ? pending.get(name) !== null : name in seat.sheet);
  const written = [...boxes.keys()].filter((at) => boxes[at].column === column && isWritten(boxes[at].name));
  const { starts } = columns[column];
  if (written.includes(index)) return false;
  if (!starts.length) return true;
  return written.length ? written.some((at) => Math.abs(at - index) === 1) : starts.includes(index);
}

/** Gives the state of each of a seat's boxes, and the points that it shows. */
export function boxLooks(seat: Seat, pending: PendingBoxes) {
  const moving = table.moving?.player === seat.player;
  const idle = table.over || seat.left || moving;
  const choosing = seat.throws > 0 && table.isActive(seat);
  return (box: string): [BoxState, number?] => {
    const awaited = pending.get(box);
    if (typeof awaited === "number") return ["pending", awaited];
    if (moving && box in seat.movable) return ["target", seat.movable[box]];
    if (box in seat.sheet && awaited !== null)
      return [seat.sheet[box] ? "written" : "struck", seat.sheet[box]];
    if (moving && table.realDice && isNext(seat, box, pending)) return ["target"];
    if (idle) return ["empty"];
    if (!choosing) return [isNext(seat, box, pending) ? "open" : "closed"];
    return box in seat.legal ? [seat.legal[box] ? "score" : "zero", seat.legal[box]] : ["closed"];
  };
}

export function spokenBox(state: BoxState, box: string, n?: number) {
  if (n === undefined) return state === "closed" ? _("{box}: closed", { box }) : _("{box}: empty", { box });
  if (state === "score" || state === "zero") return _("{box}: write {n}", { box, n });
  if (state === "target") return _("{box}: move here for {n}", { box, n });
  return state === "pending" ? _("{box}: {n} pending", { box, n }) : _("{box}: {n} written", { box, n });
}

/** Such as "22−?", while one of a column's Plus and Moins is written. */
function halfDifference({ layout }: Kit, seat: Seat, column: string) {
  const sides = ["plus", "minus"].map(
    (side) => seat.sheet[`${column}.${layout.rows.find((row) => row.difference === side)?.name}`],
  );
  const [plus, minus] = sides;
  // Both are written, so it waits for the row that multiplies it.
  if (plus !== undefined && minus !== undefined)
    return `${number(Math.max(plus - minus, layout.difference.floor ?? -Infinity))}×?`;
  return sides.some((points) => points !== undefined) ? sides.map((points) => points ?? "?").join("−") : "";
}

/** The bonus's next step, if the column can still reach it. */
function nextStep({ layout }: Kit, seat: Seat, column: string) {
  const { upper } = seat.columns[column];
  const open = layout.rows.filter(({ face, name }) => face && !(`${column}.${name}` in seat.sheet));
  const most = open.reduce((sum, row) => sum + Math.max(...row.points), upper);
  const step = layout.bonus?.steps.find(({ threshold }) => upper < threshold && threshold <= most);
  return step && { n: step.threshold - upper, points: step.points };
}

/** `short` stands in for `text` where a cell has no room for words. */
export function sumLook(kit: Kit, seat: Seat, name: string, part: Sum) {
  const column = seat.columns[name];
  if (part !== "bonus") {
    const value = column[part];
    return value === null ? { text: halfDifference(kit, seat, name), tone: "half" } : { text: number(value) };
  }
  if (!column.missing) {
    const [won, step] = [`+${column.bonus}`, nextStep(kit, seat, name)];
    if (!step) return { text: won, tone: "won" };
    const [short, roomy] = [`${won} (${step.n})`, kit.layout.columns.length <= 2];
    return { text: roomy ? `${won} · ${_("{n} more for +{points}", step)}` : short, short, tone: "won" };
  }
  if (!column.bonus_in_reach) return { text: _("missed"), short: "×" };
  return { text: _("{n} to go", { n: column.missing }), short: `(${column.missing})` };
}
