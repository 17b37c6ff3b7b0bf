/** Print sheets through the browser's own dialog. css/printing.css lays them out. */

import { element } from "./dom.js";
import { rulesText } from "./rules-text.js";

/** @import { Kit } from "./kit.js" */

/** What both A4 and Letter leave for sheets, under the title. */
const HEIGHT_MM = 240;
const SUMMARY_MM = 70;
const GAP_MM = 5;
const LEAST_LINE_MM = 5;

/** How many sheets go across a page, and down it. @param {Kit} kit @param {boolean} summary */
export function grid({ layout }, summary) {
  const room = HEIGHT_MM - (summary ? SUMMARY_MM : 0);
  const across = [4, 3, 2, 2][layout.columns.length - 1] ?? 1;
  const down = Math.max(1, Math.floor(room / (LEAST_LINE_MM * (layout.parts.flat().length + 3))));
  return { across, down, heightMm: (room - GAP_MM * (down - 1)) / down };
}

/** @param {Kit} kit @param {Element[]} sheets @param {boolean} [summary] whether each page ends with the rules */
export function printSheets(kit, sheets, summary = false) {
  const { across, down, heightMm } = grid(kit, summary);
  const printout = element("div", { id: "printout" });
  printout.style.setProperty("--across", String(across));
  printout.style.setProperty("--height", `${heightMm}mm`);
  for (let first = 0; first < sheets.length; first += across * down) {
    const rules = summary && element("div", { class: "summary" }, ...rulesText(kit, "h3"));
    const shown = sheets.slice(first, first + across * down);
    printout.append(element("div", { class: "leaf" }, element("h2", {}, kit.words.title), ...shown, rules));
  }
  document.querySelector("#printout")?.remove();
  document.body.append(printout);
  document.body.classList.add("printing");
  print();
}
