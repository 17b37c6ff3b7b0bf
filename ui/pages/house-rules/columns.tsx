/** The form's columns. */

import { _ } from "../../lib/i18n.ts";
import { type Column, draft, fresh, labelOf, limits, usual } from "./draft.ts";
import { ChoiceField, LabelField } from "./fields.tsx";
import { Adder, type Addition, Line, ListTools } from "./lists.tsx";

const ORDERS: Record<string, string> = {
  any: _("in any order"),
  up: _("bottom to top"),
  down: _("top to bottom"),
  middle: _("from the middle"),
};
const THROWS: Record<string, string> = {
  any: _("after any throw"),
  sec: _("sec throws only"),
  announce: _("announced after the first throw"),
};
const WEIGHTS = [_("counts once"), _("counts double"), _("counts triple")];

function throwsOf({ sec, announce }: Column): string {
  if (sec) return "sec";
  return announce ? "announce" : "any";
}

function describe(column: Column) {
  const throws = throwsOf(column);
  const parts = [
    (column.order !== "any" || throws === "any") && ORDERS[column.order],
    throws !== "any" && THROWS[throws],
    column.weight > 1 && WEIGHTS[column.weight - 1],
  ];
  return parts.filter(Boolean).join(", ");
}

function ColumnLine({ column }: { column: Column }) {
  const { columns } = draft.rules;
  const weights = WEIGHTS.slice(0, limits.weight).map((text, place): [number, string] => [place + 1, text]);
  return (
    <Line id={`column.${column.name}`} title={labelOf("columns", column)} summary={describe(column)}>
      <LabelField label={_("Name on the sheet")} kind="columns" item={column} />
      <ChoiceField
        label={_("It is filled")}
        choices={Object.entries(ORDERS)}
        chosen={column.order}
        of={column}
        sets={(order) => ({ order })}
      />
      <ChoiceField
        label={_("A box is written")}
        choices={Object.entries(THROWS)}
        chosen={throwsOf(column)}
        of={column}
        sets={(throws) => ({ sec: throws === "sec", announce: throws === "announce" })}
      />
      <ChoiceField
        label={_("Its total")}
        choices={weights}
        chosen={column.weight ?? 1}
        of={column}
        sets={(weight) => ({ weight })}
      />
      <ListTools
        items={columns}
        item={column}
        without={columns.filter((other) => other !== column)}
        store={(columns) => Object.assign(draft.rules, { columns })}
        ways={[_("Move left"), _("Move right")]}
      />
    </Line>
  );
}

export function ColumnsCard() {
  const { columns } = draft.rules;
  const addable = columns.length < limits.columns ? usual.rules.columns : [];
  const choices = addable.map(
    (column): Addition => [labelOf("columns", column), () => columns.push(fresh("columns", column))],
  );
  return (
    <section class="card">
      <h2>{_("The columns")}</h2>
      <ol id="columns" class="plain items">
        {columns.map((column) => (
          <ColumnLine key={column.name} column={column} />
        ))}
      </ol>
      <Adder id="add-column" label={_("Add a column…")} choices={choices} />
    </section>
  );
}
