/** The form's columns. */

import { find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { draft, fresh, labelOf, limits, usual } from "./draft.js";
import { choiceField, nameField } from "./fields.js";
import { drawLine, listTools, showAdder } from "./lists.js";

/** @import { Column } from "./draft.js" */

const ORDERS = {
  any: _("in any order"),
  up: _("bottom to top"),
  down: _("top to bottom"),
  middle: _("from the middle"),
};
const THROWS = {
  any: _("after any throw"),
  sec: _("sec throws only"),
  announce: _("announced after the first throw"),
};
const WEIGHTS = [_("counts once"), _("counts double"), _("counts triple")];

/** @param {Column} column @returns {keyof typeof THROWS} */
const throwsOf = ({ sec, announce }) => (sec ? "sec" : announce ? "announce" : "any");

/** @param {Column} column */
function describe(column) {
  const order = /** @type {keyof typeof ORDERS} */ (column.order);
  const throws = throwsOf(column);
  const parts = [(order !== "any" || throws === "any") && ORDERS[order], throws !== "any" && THROWS[throws]];
  return [...parts, column.weight > 1 && WEIGHTS[column.weight - 1]].filter(Boolean).join(", ");
}

/** @param {Column} column */
function line(column) {
  const { columns } = draft.rules;
  const weights = WEIGHTS.slice(0, limits.weight).map(
    (text, at) => /** @type {[number, string]} */ ([at + 1, text]),
  );
  const others = columns.filter((other) => other !== column);
  return drawLine({
    id: `column.${column.name}`,
    title: () => labelOf("columns", column),
    summary: () => describe(column),
    fields: [
      nameField(_("Name on the sheet"), "columns", column),
      choiceField(_("It is filled"), Object.entries(ORDERS), column.order, (order) => (column.order = order)),
      choiceField(_("A box is written"), Object.entries(THROWS), throwsOf(column), (throws) =>
        Object.assign(column, { sec: throws === "sec", announce: throws === "announce" }),
      ),
      choiceField(_("Its total"), weights, column.weight ?? 1, (weight) => (column.weight = weight)),
      listTools(columns, column, others, (changed) => (draft.rules.columns = changed), [
        _("Move left"),
        _("Move right"),
      ]),
    ],
  });
}

export function showColumns() {
  const { columns } = draft.rules;
  find("#columns").replaceChildren(...columns.map(line));
  const addable = columns.length < limits.columns ? usual.columns : [];
  showAdder(
    find("#add-column"),
    addable.map((column) => [labelOf("columns", column), () => columns.push(fresh("columns", column))]),
  );
}
