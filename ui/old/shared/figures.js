/** A table of figures. */

import { element } from "./dom.js";

/** @param {string[]} heads @param {(string | number)[][]} rows each starts with its heading @param {string | null} [headingClass] */
export function figures(heads, rows, headingClass = "name") {
  const head = heads.map((text, index) =>
    element("th", { scope: "col", class: index ? "number" : null }, text),
  );
  const body = rows.map(([heading, ...cells]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row", class: headingClass }, String(heading)),
      ...cells.map((cell) => element("td", { class: "number" }, String(cell))),
    ),
  );
  return element(
    "table",
    { class: "data" },
    element("thead", {}, element("tr", {}, ...head)),
    element("tbody", {}, ...body),
  );
}
