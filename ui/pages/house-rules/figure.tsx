/** The fields of a row that is not a face's: the dice that it needs, and what they score. */

import { _ } from "../../lib/i18n.ts";
import { edit, type ListedThrow, labelOf, limits, listedThrows, type Row } from "./draft.ts";
import { CheckField, ChoiceField, Entries, Field, faultOf, NumberField, NumberInput } from "./fields.tsx";

const LEAST_SUM = 5;
const MOST_SUM = 30;

/** A pattern, with how many dice it takes. */
const SHAPES: [string, string][] = [
  ["any", _("any dice")],
  ...[2, 3, 4, 5].map((n): [string, string] => [`alike ${n}`, _("{n} dice alike", { n })]),
  ["two_pairs", _("two pairs")],
  ["full", _("three alike and a pair")],
  ...[2, 3, 4, 5].map((n): [string, string] => [`straight ${n}`, _("{n} dice in a row", { n })]),
  ["rigole", _("four alike and the opposite face")],
];

function addends(row: Row): Record<string, string> {
  const someDice = row.pattern === "two_pairs" || (row.count ?? 5) < 5 || row.add === "matched";
  return {
    nothing: _("fixed points"),
    sum: _("+ the five dice"),
    ...(someDice && { matched: _("+ the figure's dice") }),
  };
}

export function describeFigure(row: Row) {
  const listed = listedThrows(row).map(({ dice, points }) => `${dice} → ${points || 0}`);
  const add = row.add ?? "nothing";
  const side = row.difference && (row.difference === "plus" ? _("the sum, added") : _("the sum, taken off"));
  const formula = side ?? ((row.points || add !== "nothing" || !listed.length) && addends(row)[add]);
  return [formula, ...listed, row.at_most && _("{n} at most", { n: row.at_most })].filter(Boolean).join(", ");
}

export function PointsInput({ row }: { row: Row }) {
  const needed = (row.add ?? "nothing") === "nothing" && !listedThrows(row).length;
  return (
    <NumberInput
      label={_("Points for {name}", { name: labelOf("rows", row) })}
      of={row}
      name="points"
      min={Number(needed)}
      max={limits.points}
    />
  );
}

function shapeKeys(shape: string) {
  const [pattern, count] = shape.split(" ");
  return { pattern, count: Number(count) || undefined, start: undefined, five_alike: undefined };
}

/** Each straight of this length, by its first face. */
function straights(length: number) {
  const starts = [1, 2, 3, 4, 5].filter((start) => start + length <= 7);
  return starts.map((start): [number, string] => [
    start,
    Array.from({ length }, (_hole, die) => start + die).join("-"),
  ]);
}

function ListedThrows({ row }: { row: Row }) {
  const listed = listedThrows(row);
  const sorted = ({ dice }: ListedThrow) => [...dice].sort().join("");
  function fault(entry: ListedThrow) {
    if (!/^[1-6]{5}$/.test(entry.dice)) return _("Type five digits from 1 to 6.");
    return (
      listed.some((other) => other !== entry && sorted(other) === sorted(entry)) &&
      _("This throw is listed twice.")
    );
  }
  return (
    <Entries
      entries={listed}
      adding={_("A throw with its own points")}
      next={{ dice: "", points: row.points ?? 0 }}
    >
      {(entry) => (
        <>
          <Field label={_("Dice")}>
            <input
              aria-label={_("Dice")}
              value={entry.dice}
              inputMode="numeric"
              maxLength={5}
              placeholder="12345"
              ref={faultOf(fault(entry))}
              onInput={({ currentTarget }) => edit(() => Object.assign(entry, { dice: currentTarget.value }))}
            />
          </Field>
          <NumberField label={_("Points")} of={entry} name="points" min={0} max={limits.points} />
        </>
      )}
    </Entries>
  );
}

export function FigureFields({ row }: { row: Row }) {
  if (row.difference) return listedThrows(row).length > 0 && <ListedThrows row={row} />;
  return (
    <>
      <ChoiceField
        label={_("Dice added to the points")}
        choices={Object.entries(addends(row))}
        chosen={row.add ?? "nothing"}
        of={row}
        sets={(add) => ({ add })}
      />
      <ChoiceField
        label={_("Dice needed")}
        choices={SHAPES}
        chosen={`${row.pattern} ${row.count ?? ""}`.trim()}
        of={row}
        sets={shapeKeys}
      />
      {row.pattern === "straight" && (
        <ChoiceField
          label={_("Which straight")}
          choices={[[undefined, _("any of them")], ...straights(row.count ?? 0)]}
          chosen={row.start}
          of={row}
          sets={(start) => ({ start })}
        />
      )}
      {row.pattern === "full" && (
        <CheckField
          label={_("Five alike is a Full too")}
          checked={Boolean(row.five_alike)}
          store={(five_alike) => Object.assign(row, { five_alike })}
        />
      )}
      <NumberField
        label={_("Highest sum allowed, if any")}
        of={row}
        name="at_most"
        min={LEAST_SUM}
        max={MOST_SUM}
        optional
      />
      <ListedThrows row={row} />
    </>
  );
}
