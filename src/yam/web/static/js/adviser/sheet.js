/** The sheet, and the pad that fills any of its boxes. */

import { button, find, findAll, setAttributes, setText } from "../shared/dom.js";
import { _, number } from "../shared/i18n.js";
import { describeWrite } from "./options.js";
import { position, step, write } from "./position.js";

/** @import { Advice, Write } from "./options.js" */
/** @typedef {{total: number, turns_left: number, columns: Record<string, Record<string, number | null>>}} Sums */

/** @type {Record<string, number[]>} */
const pointsByRow = JSON.parse(find("#adviser").dataset.points ?? "");
/** @type {HTMLDialogElement} */
const pad = find("#pad");
const boxes = findAll(".box");
/** What the dice would write, best first. @type {Write[]} */
let writes = [];

/** @param {() => void} action */
const closing = (action) => () => {
  pad.close();
  action();
};

/** @param {HTMLElement} target */
function openPad(target) {
  const { box = "", label = "" } = target.dataset;
  const { [box]: written, ...others } = position().sheet;
  const offered = writes.find((option) => option.write === box);
  /** @param {number} points */
  const key = (points) => {
    const copy = closing(() => step({ sheet: { ...others, [box]: points } }));
    return button({ "aria-pressed": String(points === written) }, copy, String(points));
  };
  find("#pad-title").textContent = label;
  find("#keys").replaceChildren(...pointsByRow[box.split(".")[1]].map(key));
  const [writer, eraser] = [find("#write-dice"), find("#erase")];
  writer.hidden = !offered;
  if (offered) {
    writer.textContent = describeWrite(offered);
    writer.onclick = closing(() => {
      write(box, offered.points);
      find("#entry").scrollIntoView({ block: "nearest" });
    });
  }
  eraser.hidden = written === undefined;
  eraser.onclick = closing(() => step({ sheet: others }));
  pad.showModal();
}

for (const box of boxes) {
  box.tabIndex = 0;
  box.addEventListener("click", () => openPad(box));
}
pad.addEventListener("click", ({ target }) => target === pad && pad.close());
find("#close-pad").addEventListener("click", () => pad.close());

/** @param {Advice | null} advice */
export function showBoxes(advice) {
  writes = advice?.options.filter((option) => "write" in option) ?? [];
  for (const box of boxes) {
    const written = position().sheet[box.dataset.box ?? ""];
    const offered = writes.find((option) => option.write === box.dataset.box);
    const points = written ?? offered?.points;
    const [scoring, zero] = written === undefined ? ["score", "zero"] : ["written", "struck"];
    const value = offered ? _("would score {points}", { points: offered.points }) : (written ?? _("empty"));
    setText(box, points ?? "");
    setAttributes(box, {
      "data-state": points !== undefined && (points ? scoring : zero),
      "data-best": Boolean(offered) && offered === advice?.options[0],
      "aria-label": `${box.dataset.label}, ${value}`,
    });
  }
}

/** @param {Sums | null} sums null while the sheet is impossible */
export function showSums(sums) {
  setText(find(".sheet-title .total"), sums ? number(sums.total) : "");
  for (const cell of findAll(".sheet [data-part]")) {
    const value = sums?.columns[cell.dataset.column ?? ""]?.[cell.dataset.part ?? ""];
    setText(cell, typeof value === "number" ? number(value) : "");
  }
}
