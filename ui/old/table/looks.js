/** What each box and sum of a sheet shows during play. */

import { _, number } from "../shared/i18n.js";
import { aimOf } from "./announcing.js";
import { isOver } from "./state.js";

/** @import { Kit, Row } from "../shared/kit.js" */
/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** Three dice of each face make the bonus. */
const GOOD_SHARE_OF_FACE = 3 / 5;
/** Of the range of a sum: from 22 in Plus, and up to 13 in Moins. */
const GOOD_SHARE_OF_SUM = 1 / 3;

/**
 * Whether these points are worth a glance. It is a matter of the row alone, and no advice.
 * @param {Row} row @param {number} points
 */
export function isGood({ face, difference, points: possible }, points) {
  const [least, most] = [Math.min(...possible), Math.max(...possible)];
  if (face) return points >= GOOD_SHARE_OF_FACE * most;
  if (!least && !difference) return points > 0;
  return (difference === "minus" ? points - least : most - points) <= GOOD_SHARE_OF_SUM * (most - least);
}

/** The other half of a difference. @param {Kit} kit @param {string} box */
export function partnerOf(kit, box) {
  const column = kit.boxes.get(box)?.column;
  if (!kit.row(box).difference) return undefined;
  return kit.layout.boxes.find(
    (other) => other.column === column && other.name !== box && kit.row(other.name).difference,
  );
}

/**
 * The boxes open to these dice that the next throw, with the dice held now, would close.
 * @param {Table} table @param {Seat} seat
 */
export function closingBoxes(table, seat) {
  if (aimOf(seat)) return [];
  const { all_five, holding } = seat.closing;
  return (table.held(seat).length ? holding : all_five).map((index) => table.kit.layout.boxes[index].name);
}

/**
 * Whether a column's order allows a box, once the pending entries are in.
 * @param {Table} table @param {Seat} seat @param {string} box @param {Map<string, number | null>} pending
 */
export function isNext({ kit }, seat, box, pending) {
  if (!pending.size) return seat.next_boxes.includes(box);
  const { boxes, columns } = kit.layout;
  const index = boxes.findIndex(({ name }) => name === box);
  const { column } = boxes[index];
  const written = [...boxes.keys()].filter((at) => {
    const { name } = boxes[at];
    return (
      boxes[at].column === column && (pending.has(name) ? pending.get(name) !== null : name in seat.sheet)
    );
  });
  const { starts } = columns[column];
  if (written.includes(index)) return false;
  if (!starts.length) return true;
  return written.length ? written.some((at) => Math.abs(at - index) === 1) : starts.includes(index);
}

/**
 * @param {Table} table @param {Seat} seat @param {string} box @param {Map<string, number | null>} pending
 * @returns {[state: string, points?: number]}
 */
export function look(table, seat, box, pending) {
  const moving = table.moving === seat.player;
  const awaited = pending.get(box);
  if (typeof awaited === "number") return ["pending", awaited];
  if (moving && box in seat.movable) return ["target", seat.movable[box]];
  if (box in seat.sheet && awaited !== null) return [seat.sheet[box] ? "written" : "struck", seat.sheet[box]];
  if (moving && table.realDice && isNext(table, seat, box, pending)) return ["target"];
  if (isOver(table.state) || seat.left || moving) return ["empty"];
  if (seat.throws && table.isActive(seat)) {
    return box in seat.legal ? [seat.legal[box] ? "score" : "zero", seat.legal[box]] : ["closed"];
  }
  return [isNext(table, seat, box, pending) ? "open" : "closed"];
}

/** @param {string} state @param {string} box @param {number} [n] */
export function spoken(state, box, n) {
  if (n === undefined) return state === "closed" ? _("{box}: closed", { box }) : _("{box}: empty", { box });
  if (state === "score" || state === "zero") return _("{box}: write {n}", { box, n });
  if (state === "target") return _("{box}: move here for {n}", { box, n });
  return state === "pending" ? _("{box}: {n} pending", { box, n }) : _("{box}: {n} written", { box, n });
}

/** Such as "22 − ?", while one of a column's Plus and Moins is written. @param {Kit} kit @param {Seat} seat @param {string} column */
function halfDifference({ layout }, seat, column) {
  const sides = ["plus", "minus"].map(
    (side) => seat.sheet[`${column}.${layout.rows.find((row) => row.difference === side)?.name}`],
  );
  const [plus, minus] = sides;
  // Both are written, so it waits for the row that multiplies it.
  if (plus !== undefined && minus !== undefined)
    return `${number(Math.max(plus - minus, layout.difference.floor ?? -Infinity))}×?`;
  return sides.some((points) => points !== undefined) ? sides.map((points) => points ?? "?").join("−") : "";
}

/** The bonus's next step, if the column can still reach it. @param {Kit} kit @param {Seat} seat @param {string} column */
function nextStep({ layout }, seat, column) {
  const { upper } = seat.columns[column];
  const open = layout.rows.filter(({ face, name }) => face && !(`${column}.${name}` in seat.sheet));
  const most = open.reduce((sum, row) => sum + Math.max(...row.points), upper);
  const step = layout.bonus?.steps.find(({ threshold }) => upper < threshold && threshold <= most);
  return step && { n: step.threshold - upper, points: step.points };
}

/**
 * @param {Kit} kit @param {Seat} seat @param {string} name a column's @param {string} part
 * @returns {{text: string, short?: string, tone?: string}}
 */
export function sumLook(kit, seat, name, part) {
  const column = seat.columns[name];
  if (part !== "bonus") {
    const value = column[/** @type {"upper" | "difference" | "extra" | "total"} */ (part)];
    return value === null ? { text: halfDifference(kit, seat, name), tone: "half" } : { text: number(value) };
  }
  if (!column.missing) {
    const [won, step] = [`+${column.bonus}`, nextStep(kit, seat, name)];
    if (!step) return { text: won, tone: "won" };
    const [brief, roomy] = [`${won} (${step.n})`, kit.layout.columns.length <= 2];
    return { text: roomy ? `${won} · ${_("{n} more for +{points}", step)}` : brief, tone: "won" };
  }
  if (!column.bonus_in_reach) return { text: _("missed"), short: "×" };
  return { text: _("{n} to go", { n: column.missing }), short: `(${column.missing})` };
}
