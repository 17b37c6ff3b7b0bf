/** A score sheet, drawn from its layout. */

import { die } from "./dice.js";
import { element, find, findAll, icon, setAttributes, setText } from "./dom.js";
import { _, number } from "./i18n.js";

/** @import { Kit, Sum } from "./kit.js" */

/** @typedef {{total: number, columns: Record<string, Record<Sum, number | null>>}} Sums */
/** @typedef {{title?: string, live?: boolean}} Look the boxes of a `live` sheet are buttons */

const LONG_LABEL = 7;
const LONG_SHEET = 12;
/** More columns than this leave no room for words. */
export const NARROW_PAST = 4;

/** @param {Kit} kit @param {number} row @param {boolean} live */
function boxLine({ layout, words }, row, live) {
  const { label, die: face, worth } = words.rows[row];
  const { difference } = layout.rows[row];
  const aside = difference ? { plus: _("high"), minus: _("low") }[difference] : worth;
  const long = label.length > LONG_LABEL && layout.columns.length > 2;
  const heading = element(
    "th",
    { scope: "row", class: face && "face" },
    face !== null && die(face),
    element("span", { class: long && "long" }, label),
    aside !== "" && element("small", {}, aside),
  );
  const cells = layout.boxes
    .filter((box) => box.row === row)
    .map(({ name, free }) => {
      const marks = { class: "box", "data-box": name };
      const box = live
        ? element("button", { ...marks, type: "button", tabindex: -1 })
        : element("span", marks);
      return element("td", free ? { class: "free", title: _("Takes any throw") } : {}, box);
    });
  return element("tr", { class: "boxes" }, heading, ...cells);
}

/** What stands beside a sum's name: how it is reckoned. @param {Kit} kit @param {Sum} part */
function reckoning({ layout, words }, part) {
  const { bonus, difference, rows } = layout;
  // A phone has no room for a second threshold.
  if (part === "bonus" && bonus)
    return [`≥${bonus.threshold}${bonus.steps.length || bonus.per_point ? "+" : ""}`];
  const factor = words.rows[rows.findIndex(({ name }) => name === difference.times)];
  return part === "difference" && factor ? ["×", factor.die ? die(factor.die) : factor.label] : [];
}

/** @param {Kit} kit @param {Sum} part */
function sumLine(kit, part) {
  const { layout } = kit;
  const labels = {
    upper: _("Subtotal"),
    bonus: _("Bonus"),
    difference: _("Difference"),
    extra: _("Extra Yams"),
    total: _("Total"),
  };
  const aside = reckoning(kit, part);
  return element(
    "tr",
    { class: `sums ${part}` },
    element(
      "th",
      { scope: "row" },
      element("span", {}, labels[part]),
      aside.length > 0 && element("small", {}, ...aside),
    ),
    ...layout.columns.map(({ name }) => element("td", { "data-column": name, "data-part": part })),
  );
}

/** @param {Kit} kit */
function headings({ layout, words }) {
  const names = layout.columns.map(({ mark, announce, weight }, column) => {
    const signs = element(
      "i",
      {},
      // A weight says more than the sign of a column that asks for nothing.
      (mark !== "any" || weight === 1) && icon(mark),
      announce && mark !== "announce" && icon("announce"),
      weight > 1 && `×${weight}`,
    );
    return element("th", { scope: "col" }, element("span", {}, words.columns[column]), signs);
  });
  return element("thead", {}, element("tr", {}, element("td", { class: "corner" }), ...names));
}

/** A blank sheet. @param {Kit} kit @param {Look} [look] */
export function drawSheet(kit, { title, live = false } = {}) {
  const { columns, rows, parts } = kit.layout;
  const tables = parts.map((part) => {
    const lines = part.map((line) =>
      typeof line === "number" ? boxLine(kit, line, live) : sumLine(kit, line),
    );
    return element("table", {}, headings(kit), element("tbody", {}, ...lines));
  });
  const name = element("span", { class: "name" }, title ?? "");
  return element(
    "div",
    {
      class: "sheet",
      "data-columns": columns.length,
      "data-narrow": columns.length > NARROW_PAST,
      "data-tall": columns.length > 1 && rows.length > LONG_SHEET,
      "data-long": columns.length === 1 && rows.length > LONG_SHEET,
    },
    title !== undefined &&
      element("div", { class: "sheet-title" }, name, " ", element("b", { class: "total" })),
    ...tables,
  );
}

/** @param {Element} sheet @param {Sums | null} sums */
export function showSums(sheet, sums) {
  for (const total of findAll(".sheet-title .total", sheet)) setText(total, sums ? number(sums.total) : "");
  for (const cell of findAll("[data-part]", sheet)) {
    const value = sums?.columns[cell.dataset.column ?? ""][/** @type {Sum} */ (cell.dataset.part)];
    setText(cell, typeof value === "number" ? number(value) : "");
  }
}

/** @param {Kit} kit @param {Record<string, number>} written @param {Sums} sums @param {Look} [look] */
export function drawFilledSheet(kit, written, sums, look) {
  const sheet = drawSheet(kit, look);
  for (const [name, points] of Object.entries(written)) {
    if (!kit.boxes.has(name)) continue;
    const box = find(`[data-box="${name}"]`, sheet);
    setText(box, points);
    setAttributes(box, { "data-state": points ? "written" : "struck" });
  }
  showSums(sheet, sums);
  return sheet;
}
