/** Check the shape of a kit that came in a file. Only Python can say whether its scores fit its rules. */

import { DISTINCT_THROWS } from "./dice.js";
import { Refused } from "./errors.js";
import { Fields, integer } from "./fields.js";

/** @import { Kit } from "./ruleset.js" */

const MAX_COLUMNS = 6;
const MAX_ROWS = 20;
const MAX_TITLE = 40;
const MAX_SCORE = 1000;
const MAX_WEIGHT = 3;
const MAX_STEPS = 10;
const MAX_LINES = 100;
const MAX_TEXT = 2000;
const LANGUAGES = ["en", "fr"];
const SUMS = ["upper", "bonus", "difference", "extra", "total"];

/** @param {any} kit @returns {Kit} */
export function checkKit(kit) {
  const fields = new Fields(kit, "rule_sets");
  fields.table("rules").integer("format", 1, 1e6);
  const layout = fields.table("layout");
  layout.choice("name", [layout.text("name", MAX_TITLE)]);
  checkName(layout, "fingerprint");
  layout.choice("sec", ["first_throw", "all_five"]);
  if (kit.layout.bonus !== null) checkBonus(layout.table("bonus"));
  if (layout.has("joker")) layout.choice("joker", ["forced", "free"]);
  layout.integer("extra_yam", 0, MAX_SCORE);
  const [columns, rows] = [layout.tables("columns", 1, MAX_COLUMNS), layout.tables("rows", 1, MAX_ROWS)];
  columns.forEach((column, place) => checkColumn(column, place * rows.length, rows.length));
  const difference = layout.table("difference");
  if (kit.layout.difference.times !== null) difference.choice("times", distinctNames(rows));
  if (difference.has("floor")) difference.integer("floor", -MAX_SCORE, MAX_SCORE);
  rows.forEach(checkRow);
  checkBoxes(layout, distinctNames(columns), distinctNames(rows));
  for (const [key, part] of layout.items("parts", 1, MAX_ROWS))
    for (const [place, line] of new Fields({ [key]: part }).items(key, 1, MAX_ROWS + SUMS.length))
      if (!SUMS.includes(line)) integer(line, place, 0, rows.length - 1);
  for (const code of LANGUAGES) checkWords(fields.table("words").table(code), columns.length, rows.length);
  return kit;
}

/** @param {Fields} fields @param {string} name @returns {string} */
function checkName(fields, name) {
  const value = fields.value(name);
  if (typeof value === "string" && /^[a-z0-9_]{1,20}$/.test(value)) return value;
  throw new Refused("bad_identifier", { key: fields.key(name), value });
}

/** @param {Fields[]} items */
function distinctNames(items) {
  const names = items.map((item) => checkName(item, "name"));
  const twice = names.findIndex((name, place) => names.indexOf(name) < place);
  if (twice >= 0)
    throw new Refused("duplicate_value", { key: items[twice].key("name"), value: names[twice] });
  return names;
}

/** @param {Fields} bonus */
function checkBonus(bonus) {
  bonus.value("steps");
  bonus.integer("per_point", 0, MAX_SCORE);
  for (const step of [bonus, ...bonus.tables("steps", 0, MAX_STEPS)])
    for (const name of ["points", "threshold"]) step.integer(name, 0, MAX_SCORE);
}

/** @param {Fields} column @param {number} top the index of its first box @param {number} height */
function checkColumn(column, top, height) {
  column.choice("mark", ["any", "up", "down", "middle", "sec", "announce"]);
  column.choice("announce", [true, false]);
  column.integer("weight", 1, MAX_WEIGHT);
  column.value("starts");
  for (const [key, start] of column.items("starts", 0, 2)) integer(start, key, top, top + height - 1);
}

/** @param {Fields} row */
function checkRow(row) {
  if (row.has("face")) row.integer("face", 1, 6);
  if (row.has("difference")) row.choice("difference", ["plus", "minus"]);
  const points = row.items("points", 1, DISTINCT_THROWS);
  points.reduce((below, [key, value]) => integer(value, key, below + 1, MAX_SCORE), -1);
  const choices = row.value("points");
  row.value("extra");
  const scores = [
    ...row.items("scores", DISTINCT_THROWS, DISTINCT_THROWS),
    ...(row.has("joker") ? row.items("joker", 6, 6) : []),
    ...row.items("extra", 0, DISTINCT_THROWS),
  ];
  for (const [key, value] of scores)
    if (!choices.includes(value)) throw new Refused("bad_choice", { key, value, choices });
}

/**
 * Boxes go down each column in turn, and an ordered column goes one way, or it could never be filled.
 * @param {Fields} layout @param {string[]} columns @param {string[]} rows
 */
function checkBoxes(layout, columns, rows) {
  const count = columns.length * rows.length;
  layout.tables("boxes", count, count).forEach((box, index) => {
    const [column, row] = [Math.floor(index / rows.length), index % rows.length];
    box.choice("name", [`${columns[column]}.${rows[row]}`]);
    box.choice("column", [column]);
    box.choice("row", [row]);
    box.choice("needs_sec", [true, false]);
    const { mark } = layout.value("columns")[column];
    const step = mark === "up" ? 1 : mark === "down" ? -1 : 0;
    const after = step && rows[row + step] !== undefined ? index + step : null;
    const value = layout.value("boxes")[index].after;
    if (value !== after) throw new Refused("bad_choice", { key: box.key("after"), value, choices: [after] });
  });
}

/** The pages draw from these. @param {Fields} words @param {number} columns @param {number} rows */
function checkWords(words, columns, rows) {
  words.text("title", MAX_TEXT);
  words.items("columns", columns, columns).forEach(checkText);
  for (const row of words.tables("rows", rows, rows)) {
    for (const name of ["label", "worth"]) checkText([row.key(name), row.value(name)]);
    if (row.has("die")) row.integer("die", 1, 6);
  }
  for (const section of words.tables("sections", 1, MAX_LINES)) {
    section.text("title", MAX_TEXT);
    for (const [key, line] of section.items("lines", 1, MAX_LINES))
      new Fields({ [key]: line }).items(key, 2, 2).forEach(checkText);
  }
}

/** It may be empty. @param {[string, unknown]} item */
function checkText([key, value]) {
  if (typeof value !== "string" || value.length > MAX_TEXT)
    throw new Refused("bad_text", { key, longest: MAX_TEXT });
}
