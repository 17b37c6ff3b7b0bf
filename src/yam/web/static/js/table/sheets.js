/** Everyone's sheets. They show what the state says is legal, and know no rule themselves. */

import { element, find, findAll, rebuild, setAttributes, setText } from "../shared/dom.js";
import { _, number } from "../shared/i18n.js";
import { drawSheet } from "../shared/sheet.js";
import { situation } from "./bar.js";
import { isOver } from "./state.js";

/** @import { Column, Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** What each sheet and box was last painted from. @type {WeakMap<Element, string>} */
const paintedFrom = new WeakMap();

/**
 * Most moves leave most of the page alone.
 * @param {Element} part
 * @param {unknown[]} facts
 */
function needsPaint(part, facts) {
  const before = paintedFrom.get(part);
  paintedFrom.set(part, String(facts));
  return before !== paintedFrom.get(part);
}

/**
 * The boxes open to these dice that the next throw, with the dice held now, would close.
 * @param {Table} table
 * @param {Seat} seat
 */
export function closingBoxes(table, seat) {
  const { all_five, holding } = seat.closing;
  return (table.held(seat).length ? holding : all_five).map((index) => table.kit.layout.boxes[index].name);
}

/** @param {Table} table @param {Seat} seat @param {string} box @returns {[state: string, points?: number]} */
function look(table, seat, box) {
  if (table.moving === seat.player && box in seat.movable) return ["target", seat.movable[box]];
  if (box in seat.sheet) return [seat.sheet[box] ? "written" : "struck", seat.sheet[box]];
  if (isOver(table.state) || seat.left || table.moving === seat.player) return ["empty"];
  if (seat.throws && table.isActive(seat)) {
    return box in seat.legal ? [seat.legal[box] ? "score" : "zero", seat.legal[box]] : ["closed"];
  }
  return [seat.next_boxes.includes(box) ? "open" : "closed"];
}

/** @param {string} state @param {string} box @param {number} points */
function spoken(state, box, points) {
  if (state === "score" || state === "zero") return _("{box}: write {n}", { box, n: points });
  if (state === "target") return _("{box}: move here for {n}", { box, n: points });
  if (state === "written" || state === "struck") return _("{box}: {n} written", { box, n: points });
  return state === "closed" ? _("{box}: closed", { box }) : _("{box}: empty", { box });
}

/**
 * @param {Column} column
 * @param {string | undefined} part
 * @returns {{text: string, short?: string, tone?: string}}
 */
function sum(column, part) {
  if (part !== "bonus") {
    const value = column[/** @type {"upper" | "difference" | "total"} */ (part)];
    return { text: value === null ? "" : number(value) };
  }
  if (column.bonus) return { text: `+${column.bonus}`, tone: "won" };
  if (!column.bonus_in_reach) return { text: _("missed"), short: "×" };
  return { text: _("{n} to go", { n: column.missing }), short: `(${column.missing})` };
}

/** @param {Table} table @param {Seat} seat @param {Element} sheet */
function paint(table, seat, sheet) {
  const own = table.may("play", seat);
  const playing = table.state.status === "playing";
  const closing = own ? closingBoxes(table, seat) : [];
  const writing = table.awaits(seat) && table.writing?.player === seat.player ? table.writing.box : null;
  const movable = own && Object.keys(seat.movable).length > 0;
  setAttributes(sheet, {
    "data-own": own,
    "data-viewed": seat === table.viewed,
    "data-active": table.isUp(seat),
  });
  setText(find(".total", sheet), number(seat.total));
  setText(find(".situation", sheet), playing || seat.left ? situation(seat) : "");

  if (
    !needsPaint(sheet, [
      seat.step,
      table.state.status,
      table.isActive(seat),
      table.moving,
      own,
      closing,
      writing,
    ])
  )
    return;

  let hasTabStop = false;
  for (const button of findAll(".box", sheet)) {
    const box = button.getAttribute("data-box") ?? "";
    const [state, points] = look(table, seat, box);
    const last = playing && box === seat.last_box;
    const usable =
      own &&
      (table.realDice ? state === "open" || box in seat.sheet : ["score", "zero", "target"].includes(state));
    const marks = {
      "data-state": state,
      "data-last": last && (movable ? "movable" : true),
      "data-closing": closing.includes(box),
      "data-writing": box === writing,
      "data-usable": usable || (last && movable),
      // Tab reaches each sheet once, and the arrows do the rest.
      tabindex: usable && !hasTabStop ? 0 : -1,
    };
    hasTabStop ||= usable;
    if (!needsPaint(button, [points, ...Object.values(marks)])) continue;
    setText(button, points ?? "");
    setAttributes(button, { ...marks, "aria-label": spoken(state, table.kit.label(box), points ?? 0) });
  }
  if (!needsPaint(find("tbody", sheet), Object.entries(seat.sheet))) return;
  for (const cell of findAll("[data-part]", sheet)) {
    const { text, short, tone } = sum(seat.columns[cell.dataset.column ?? ""], cell.dataset.part);
    setText(cell, text);
    setAttributes(cell, { "data-short": short, "data-tone": tone });
  }
}

/** @param {Table} table @param {Seat} seat */
function newSheet(table, { player, name }) {
  const sheet = drawSheet(table.kit, { title: name, live: true });
  setAttributes(sheet, { "data-player": player, role: "group", "aria-label": name });
  find(".name", sheet).after(element("small", { class: "situation name" }));
  return sheet;
}

/** @param {Table} table */
export function mountSheets(table) {
  const shelf = find("#sheets");
  /** @type {string | undefined} */
  let inView;

  table.on("change", () => {
    const { seats, status } = table.state;
    if (status === "lobby") return;
    rebuild(
      shelf,
      seats.map((seat) => seat.player),
      () => seats.map((seat) => newSheet(table, seat)),
    );
    seats.forEach((seat, index) => paint(table, seat, shelf.children[index]));
    // More sheets than a wide screen holds: the one that matters slides into view.
    if (status === "playing" && inView !== table.viewed.player) {
      inView = table.viewed.player;
      requestAnimationFrame(() =>
        find("[data-viewed]", shelf).scrollIntoView({ block: "nearest", inline: "nearest" }),
      );
    }
  });
}
