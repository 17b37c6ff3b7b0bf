/** Space throws, 1 to 5 hold, the arrows choose a box and Enter writes it. */

import { findAll } from "../shared/dom.js";
import { toggleAnnouncement } from "./announcing.js";
import { throwDice, toggleDie } from "./dice.js";

/** @import { Table } from "./table.js" */

/** @type {Record<string, [across: number, down: number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Focus the nearest usable box that way. Up and down keep to the column, and wrap round.
 * @param {Table} table
 * @param {[number, number]} way
 */
function moveFocus(table, [across, down]) {
  const boxes = findAll(".sheet[data-viewed] .box");
  const width = table.kit.layout.columns.length;
  const height = boxes.length / width;
  const from = boxes.findIndex((box) => box === document.activeElement);
  /** @param {number} index */
  const distance = (index) => {
    if (from < 0) return index + (boxes[index].dataset.state === "written" ? boxes.length : 0);
    const columns = (index % width) - (from % width);
    const rows = Math.floor(index / width) - Math.floor(from / width);
    if (across) return columns * across > 0 ? Math.abs(columns) * height + Math.abs(rows) : Infinity;
    return index === from ? Infinity : Math.abs(columns) * height + ((rows * down + height) % height);
  };
  const usable = [...boxes.keys()].filter(
    (index) => "usable" in boxes[index].dataset && distance(index) < Infinity,
  );
  boxes[usable.sort((a, b) => distance(a) - distance(b))[0]]?.focus();
}

/** @param {Table} table */
export function mountKeyboard(table) {
  /** @param {KeyboardEvent} event */
  const isForTable = (event) =>
    table.ready &&
    table.state.status === "playing" &&
    !(event.ctrlKey || event.metaKey || event.altKey) &&
    !document.querySelector("dialog[open]");

  addEventListener("keydown", (event) => {
    if (!isForTable(event)) return;
    // By the key's place: a French keyboard types & é " ' ( on the keys marked 1 to 5.
    const digit = /^(?:Digit|Numpad)([1-5])$/.exec(event.code);
    const way = ARROWS[event.key];
    if (way) moveFocus(table, way);
    else if (event.key.toLowerCase() === "a" && !event.repeat)
      return toggleAnnouncement(table, table.viewed, document.activeElement?.getAttribute("data-box") ?? "");
    else if (event.key === "Escape") table.view(null);
    else if (table.realDice || !(digit || event.key === " ")) return;
    else if (!event.repeat) digit ? toggleDie(table, Number(digit[1]) - 1) : throwDice(table);
    event.preventDefault();
  });
  // Firefox presses the focused button when Space comes up.
  addEventListener(
    "keyup",
    (event) => isForTable(event) && !table.realDice && event.key === " " && event.preventDefault(),
  );
}
