/** The form's columns. */

import { element, find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { draft, labelOf, limits, usual } from "./draft.js";
import { showAdder, showList } from "./lists.js";

/** @import { Column } from "./draft.js" */

/** @param {Column} column */
function describe({ order, sec }) {
  if (sec) return _("sec throws only");
  return { up: _("bottom to top"), down: _("top to bottom") }[order] ?? _("in any order");
}

/** A sheet may have the same column twice: the second is numbered. @param {Column} column */
function add(column) {
  const { columns } = draft.rules;
  let added = column;
  for (let copy = 2; columns.some(({ name }) => name === added.name); copy++) {
    added = { ...column, name: `${column.name}_${copy}`, label: `${labelOf("columns", column)} ${copy}` };
  }
  columns.push(added);
}

export function showColumns() {
  const { columns } = draft.rules;
  showList(find("#columns"), columns, {
    title: (column) => labelOf("columns", column),
    details: (column) => [element("small", {}, describe(column))],
    without: (column) => columns.filter((other) => other !== column),
    store: (changed) => (draft.rules.columns = changed),
  });
  const addable = columns.length < limits.columns ? usual.columns : [];
  showAdder(find("#add-column"), addable.map((column) => [labelOf("columns", column), () => add(column)]));
}
