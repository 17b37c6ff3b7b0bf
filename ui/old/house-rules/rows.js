/** The form's rows: their order, their names and their points. */

import { find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { draft, fresh, labelOf, limits, usual } from "./draft.js";
import { nameField, pair } from "./fields.js";
import { describeFigure, figureFields, pointsInput } from "./figure.js";
import { drawLine, listTools, open, showAdder } from "./lists.js";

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

/** @param {Row[]} faces */
function faceFields(faces) {
  const names = faces.map((row) => nameField(_("Name of the {face}s", { face: row.face ?? 0 }), "rows", row));
  return names.flatMap((_name, at) => (at % 2 ? [] : [pair(...names.slice(at, at + 2))]));
}

/** Plus and Moins go together. @param {Row[]} group @param {number} _place @param {Row[][]} groups */
function line(group, _place, groups) {
  const [row] = group;
  const others = groups.filter(([other]) => other !== row && !(row.difference && other.difference));
  const store = (/** @type {Row[][]} */ changed) => (draft.rules.rows = changed.flat());
  return drawLine({
    id: `row.${row.name}`,
    title: () => title(group),
    summary: () => (row.face ? _("the dice of that face") : describeFigure(row)),
    shortcut: !row.face && !row.difference && pointsInput(row),
    fields: [
      ...(row.face
        ? faceFields(group)
        : [nameField(_("Name on the sheet"), "rows", row), ...figureFields(row)]),
      listTools(groups, group, row.face ? null : others, store, [_("Move up"), _("Move down")]),
    ],
  });
}

/** The usual rows that the sheet lacks. */
function missingRows() {
  const { rows } = draft.rules;
  const missing = usual.rows.filter((row) => !row.face && !rows.some(({ name }) => name === row.name));
  const sides = missing.filter((row) => row.difference);
  const both = sides.length === 2 && !rows.some((row) => row.difference) ? [sides] : [];
  const groups = [...both, ...missing.filter((row) => !row.difference).map((row) => [row])];
  return groups.filter((group) => rows.length + group.length <= limits.rows);
}

function invent() {
  const row = fresh("rows", { name: "figure", pattern: "any", points: 20, label: _("Our figure") });
  draft.rules.rows.push(row);
  open(`row.${row.name}`);
}

export function showRows() {
  const { rows } = draft.rules;
  find("#rows").replaceChildren(...grouped(rows).map(line));
  /** @type {[string, () => void][]} */
  const choices = missingRows().map((group) => [title(group), () => rows.push(...structuredClone(group))]);
  if (rows.length < limits.rows) choices.push([_("A figure of your own…"), invent]);
  showAdder(find("#add-row"), choices);
}
