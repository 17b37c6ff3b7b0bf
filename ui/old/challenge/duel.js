/** Two sheets side by side, box by box: on a phone there is no room for two whole ones. */

import { element, find, findAll } from "../shared/dom.js";
import { number } from "../shared/i18n.js";
import { drawFilledSheet } from "../shared/sheet.js";

/** @import { Sheet } from "../../engine/rules/sheet.js" */
/** @import { Kit } from "../shared/kit.js" */

/** @typedef {{name: string, sheet: Sheet, retry: boolean}} Entrant */

/** 1 if her box is the better, -1 if it is the worse. @param {Kit} kit @param {string} box @param {Entrant} her @param {Entrant} rival */
export function outcome(kit, box, her, rival) {
  const lead = Math.sign(Number(her.sheet.get(box)) - Number(rival.sheet.get(box)));
  return kit.row(box).difference === "minus" ? -lead : lead;
}

/** @param {Kit} kit @param {Entrant} her @param {Entrant} rival */
export function drawDuel(kit, her, rival) {
  const [duel, other] = [her, rival].map(({ sheet }) => drawFilledSheet(kit, sheet.written, sheet));
  const theirCells = findAll("tbody td", other);
  findAll("tbody td", duel).forEach((cell, place) => {
    const box = cell.firstElementChild?.getAttribute("data-box");
    const lead = box ? outcome(kit, box, her, rival) : 0;
    cell.replaceChildren(
      element("span", { class: "hers", "data-ahead": lead > 0 }, cell.textContent),
      " ",
      element("span", { class: "theirs", "data-ahead": lead < 0 }, theirCells[place].textContent),
    );
    cell.className = "";
  });
  const side = (/** @type {Entrant} */ { name, sheet }, /** @type {string} */ whose) =>
    element("div", { class: whose }, element("span", { class: "name" }, name), " ", number(sheet.total));
  find("table", duel).before(
    element("div", { class: "sheet-title" }, side(her, "hers"), side(rival, "theirs")),
  );
  duel.classList.add("duel");
  return duel;
}
