/** The form's rows: their order and their points. */

import { element, find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { draft, labelOf, limits, usual } from "./draft.js";
import { showAdder, showList } from "./lists.js";

/** @import { Row } from "./draft.js" */

/** @param {Row[]} rows */
const title = (rows) => rows.map((row) => labelOf("rows", row)).join(", ");

/** Rows of faces that follow each other move as one. @param {Row[]} rows */
function grouped(rows) {
  /** @type {Row[][]} */
  const groups = [];
  for (const row of rows) {
    const last = groups.at(-1);
    if (row.face && last?.[0].face) last.push(row);
    else groups.push([row]);
  }
  return groups;
}

/** @param {Row} row */
function addends(row) {
  const someDice = row.pattern === "two_pairs" || (row.count ?? 5) < 5;
  return [
    ["nothing", _("fixed points")],
    ["sum", _("+ the five dice")],
    ...(someDice || row.add === "matched" ? [["matched", _("+ the figure's dice")]] : []),
  ];
}

/** @param {Row} row */
function scoreFields(row) {
  const name = labelOf("rows", row);
  const points = element("input", { type: "number", inputmode: "numeric", required: true, max: limits.points });
  const add = element("select", {}, ...addends(row).map(([value, text]) => element("option", { value }, text)));
  points.setAttribute("aria-label", _("Points for {name}", { name }));
  add.setAttribute("aria-label", _("Dice added for {name}", { name }));
  points.valueAsNumber = row.points ?? 0;
  add.value = row.add ?? "nothing";
  const read = () => {
    Object.assign(row, { points: points.valueAsNumber || 0, add: add.value });
    points.min = add.value === "nothing" ? "1" : "0";
  };
  for (const field of [points, add]) field.addEventListener("input", read);
  read();
  return element("div", { class: "score" }, points, add);
}

/** @param {Row} row */
function fiveAlikeField(row) {
  const box = element("input", { type: "checkbox", checked: row.five_alike });
  box.addEventListener("input", () => (row.five_alike = box.checked));
  return element("label", { class: "check" }, box, _("Five alike is a Full too"));
}

/** @param {Row[]} group */
function details([row]) {
  if (row.face) return [element("small", {}, _("the dice of that face"))];
  if (row.difference) return [element("small", {}, row.difference === "plus" ? _("the sum, added") : _("the sum, taken off"))];
  return [scoreFields(row), row.pattern === "full" && fiveAlikeField(row)];
}

/** The usual rows that the sheet lacks. Plus and Moins come and go together. */
function missingRows() {
  const { rows } = draft.rules;
  const missing = usual.rows.filter((row) => !row.face && !rows.some(({ name }) => name === row.name));
  const sides = missing.filter((row) => row.difference);
  const pair = sides.length === 2 && !rows.some((row) => row.difference) ? [sides] : [];
  const groups = [...pair, ...missing.filter((row) => !row.difference).map((row) => [row])];
  return groups.filter((group) => rows.length + group.length <= limits.rows);
}

export function showRows() {
  const groups = grouped(draft.rules.rows);
  showList(find("#rows"), groups, {
    title,
    details,
    without: ([row]) => (row.face ? null : groups.filter(([other]) => other !== row && !(row.difference && other.difference))),
    store: (changed) => (draft.rules.rows = changed.flat()),
  });
  showAdder(find("#add-row"), missingRows().map((rows) => [title(rows), () => draft.rules.rows.push(...structuredClone(rows))]));
}
