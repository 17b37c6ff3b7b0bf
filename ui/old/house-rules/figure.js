/** The fields of a row that is not a face's: the dice that it needs, and what they score. */

import { element } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { labelOf, limits, listedThrows } from "./draft.js";
import { checkField, choiceField, entryFields, field, numberInput } from "./fields.js";

/** @import { Row } from "./draft.js" */

const [LEAST_SUM, MOST_SUM] = [5, 30];

/** A pattern, with how many dice it takes. @type {[string, string][]} */
const SHAPES = [
  ["any", _("any dice")],
  ...[2, 3, 4, 5].map((n) => /** @type {[string, string]} */ ([`alike ${n}`, _("{n} dice alike", { n })])),
  ["two_pairs", _("two pairs")],
  ["full", _("three alike and a pair")],
  ...[2, 3, 4, 5].map(
    (n) => /** @type {[string, string]} */ ([`straight ${n}`, _("{n} dice in a row", { n })]),
  ),
  ["rigole", _("four alike and the opposite face")],
];

/** @param {Row} row */
function addends(row) {
  const someDice = row.pattern === "two_pairs" || (row.count ?? 5) < 5 || row.add === "matched";
  return {
    nothing: _("fixed points"),
    sum: _("+ the five dice"),
    ...(someDice && { matched: _("+ the figure's dice") }),
  };
}

/** @param {Row} row */
export function describeFigure(row) {
  const listed = listedThrows(row).map(({ dice, points }) => `${dice} → ${points || 0}`);
  const add = /** @type {"nothing"} */ (row.add ?? "nothing");
  const side = row.difference && (row.difference === "plus" ? _("the sum, added") : _("the sum, taken off"));
  const formula = side ?? ((row.points || add !== "nothing" || !listed.length) && addends(row)[add]);
  return [formula, ...listed, row.at_most && _("{n} at most", { n: row.at_most })].filter(Boolean).join(", ");
}

/** @param {Row} row */
export function pointsInput(row) {
  const needed = (row.add ?? "nothing") === "nothing" && !listedThrows(row).length;
  const input = numberInput(row, "points", Number(needed), limits.points);
  input.setAttribute("aria-label", _("Points for {name}", { name: labelOf("rows", row) }));
  return input;
}

/** @param {Row} row */
function shapeFields(row) {
  const shape = choiceField(
    _("Dice needed"),
    SHAPES,
    `${row.pattern} ${row.count ?? ""}`.trim(),
    (chosen) => {
      const [pattern, count] = chosen.split(" ");
      Object.assign(row, {
        pattern,
        count: Number(count) || undefined,
        start: undefined,
        five_alike: undefined,
      });
    },
  );
  const length = row.count ?? 0;
  /** @type {[number | undefined, string][]} */
  const runs = Array.from({ length: 7 - length }, (_hole, at) => [
    at + 1,
    Array.from({ length }, (_die, die) => at + die + 1).join("-"),
  ]);
  return [
    shape,
    row.pattern === "straight" &&
      choiceField(
        _("Which straight"),
        [[undefined, _("any of them")], ...runs],
        row.start,
        (start) => (row.start = start),
      ),
    row.pattern === "full" &&
      checkField(
        _("Five alike is a Full too"),
        Boolean(row.five_alike),
        (checked) => (row.five_alike = checked),
      ),
    field(_("Highest sum allowed, if any"), numberInput(row, "at_most", LEAST_SUM, MOST_SUM, false)),
  ];
}

/** @param {Row} row */
function listedFields(row) {
  const listed = listedThrows(row);
  /** @type {(() => void)[]} */
  const checks = [];
  const sorted = (/** @type {string} */ dice) => [...dice].sort().join("");
  /** @param {typeof listed[0]} entry */
  function fields(entry) {
    const dice = element("input", {
      value: entry.dice,
      inputmode: "numeric",
      maxlength: 5,
      placeholder: "12345",
    });
    const check = () => {
      const twice = listed.some((other) => other !== entry && sorted(other.dice) === sorted(entry.dice));
      const wrong = !/^[1-6]{5}$/.test(entry.dice) && _("Type five digits from 1 to 6.");
      dice.setCustomValidity(wrong || (twice ? _("This throw is listed twice.") : ""));
    };
    checks.push(check);
    dice.addEventListener("input", () => {
      entry.dice = dice.value;
      for (const each of checks) each(); // Correcting one of two twins clears the other too.
    });
    check();
    return [field(_("Dice"), dice), field(_("Points"), numberInput(entry, "points", 0, limits.points))];
  }
  return entryFields(listed, fields, _("A throw with its own points"), { dice: "", points: row.points ?? 0 });
}

/** @param {Row} row */
export function figureFields(row) {
  if (row.difference) return listedThrows(row).length ? listedFields(row) : [];
  const add = choiceField(
    _("Dice added to the points"),
    Object.entries(addends(row)),
    row.add ?? "nothing",
    (chosen) => (row.add = chosen),
  );
  return [add, ...shapeFields(row), ...listedFields(row)];
}
