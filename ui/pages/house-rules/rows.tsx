/** The form's rows: their order, their names and their points. */

import { _ } from "../../lib/i18n.ts";
import { draft, fresh, labelOf, limits, type Row, usual } from "./draft.ts";
import { LabelField } from "./fields.tsx";
import { describeFigure, FigureFields, PointsInput } from "./figure.tsx";
import { Adder, type Addition, Line, ListTools, openLine } from "./lists.tsx";

const titleOf = (rows: Row[]) => rows.map((row) => labelOf("rows", row)).join(", ");

/** Rows of faces that follow each other move as one. */
function grouped(rows: Row[]) {
  const groups: Row[][] = [];
  for (const row of rows) {
    const last = groups.at(-1);
    if (row.face && last?.[0].face) last.push(row);
    else groups.push([row]);
  }
  return groups;
}

function RowLine({ group, groups }: { group: Row[]; groups: Row[][] }) {
  const [row] = group;
  // Plus and Moins go together.
  const others = groups.filter(([other]) => other !== row && !(row.difference && other.difference));
  return (
    <Line
      id={`row.${row.name}`}
      title={titleOf(group)}
      summary={row.face ? _("the dice of that face") : describeFigure(row)}
      shortcut={!row.face && !row.difference && <PointsInput row={row} />}
    >
      {row.face ? (
        <div class="faces">
          {group.map((each) => (
            <LabelField label={_("Name of the {face}s", { face: each.face ?? 0 })} kind="rows" item={each} />
          ))}
        </div>
      ) : (
        <>
          <LabelField label={_("Name on the sheet")} kind="rows" item={row} />
          <FigureFields row={row} />
        </>
      )}
      <ListTools
        items={groups}
        item={group}
        without={row.face ? null : others}
        store={(changed) => Object.assign(draft.rules, { rows: changed.flat() })}
        ways={[_("Move up"), _("Move down")]}
      />
    </Line>
  );
}

/** The usual rows that the sheet lacks. */
function missingRows() {
  const { rows } = draft.rules;
  const missing = usual.rules.rows.filter((row) => !row.face && !rows.some(({ name }) => name === row.name));
  const sides = missing.filter((row) => row.difference);
  const both = sides.length === 2 && !rows.some((row) => row.difference) ? [sides] : [];
  const groups = [...both, ...missing.filter((row) => !row.difference).map((row) => [row])];
  return groups.filter((group) => rows.length + group.length <= limits.rows);
}

function invent() {
  const row = fresh("rows", { name: "figure", pattern: "any", points: 20, label: _("Our figure") });
  draft.rules.rows.push(row);
  openLine.value = `row.${row.name}`;
}

export function RowsCard() {
  const { rows } = draft.rules;
  const groups = grouped(rows);
  const choices = missingRows().map(
    (group): Addition => [titleOf(group), () => rows.push(...structuredClone(group))],
  );
  if (rows.length < limits.rows) choices.push([_("A figure of your own…"), invent]);
  return (
    <section class="card">
      <h2>{_("The rows and their points")}</h2>
      <ol id="rows" class="plain items">
        {groups.map((group) => (
          <RowLine key={group[0].name} group={group} groups={groups} />
        ))}
      </ol>
      <Adder id="add-row" label={_("Add a row…")} choices={choices} />
    </section>
  );
}
