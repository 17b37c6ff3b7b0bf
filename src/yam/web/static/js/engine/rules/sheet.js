/** One player's score sheet. */

import { Refused } from "./errors.js";
import { mostPoints, signOf } from "./ruleset.js";

/** @import { Box, RuleSet } from "./ruleset.js" */

/** The written boxes and their points. A sheet never changes: writing gives a new one. */
export class Sheet {
  #points;
  /** @type {Box[] | undefined} */
  #nextBoxes;
  /** @type {Map<string, number[]> | undefined} */
  #waiting;
  /** @type {Record<string, ReturnType<typeof scoreColumn>> | undefined} */
  #columns;

  /** @param {RuleSet} rules @param {Map<string, number>} points in the order in which they were written */
  constructor(rules, points = new Map()) {
    this.rules = rules;
    this.#points = points;
  }

  /**
   * A sheet from points in any order, if it is legal.
   * @param {RuleSet} rules @param {Record<string, number>} points
   */
  static of(rules, points) {
    const sheet = new Sheet(rules, new Map(Object.entries(points)));
    for (const [box, value] of sheet.#points) checkPoints(rules.box(box), value);
    for (const box of sheet.#points.keys()) sheet.#checkOrder(rules.box(box));
    return sheet;
  }

  get size() {
    return this.#points.size;
  }

  get turnsLeft() {
    return this.rules.boxes.length - this.size;
  }

  get finished() {
    return this.turnsLeft === 0;
  }

  get lastBox() {
    return [...this.#points.keys()].pop() ?? null;
  }

  get total() {
    return Object.values(this.columns).reduce((sum, column) => sum + column.total, 0);
  }

  /** The open boxes that their column's order allows, whatever the throw. */
  get nextBoxes() {
    return (this.#nextBoxes ??= this.rules.boxes.filter(
      ({ name, after }) => !this.has(name) && (after === null || this.has(after)),
    ));
  }

  /** The indexes of the boxes that their column's order closes, by the box that must come first. */
  get waiting() {
    if (this.#waiting) return this.#waiting;
    this.#waiting = new Map();
    for (const box of this.rules.boxes) {
      const { name } = this.#firstTowards(box);
      if (name !== box.name) this.#waiting.set(name, [...(this.#waiting.get(name) ?? []), box.index]);
    }
    return this.#waiting;
  }

  /** The running score of each column, by name. */
  get columns() {
    return (this.#columns ??= Object.fromEntries(
      this.rules.columns.map(({ name, boxes }) => [name, scoreColumn(boxes, this.#points, this.rules.bonus)]),
    ));
  }

  /** @param {string} box */
  has(box) {
    return this.#points.has(box);
  }

  /** The points of a written box. @param {string} box */
  get(box) {
    return /** @type {number} */ (this.#points.get(box));
  }

  toObject() {
    return Object.fromEntries(this.#points);
  }

  /** @param {Box} box */
  checkOpen(box) {
    if (this.has(box.name)) throw new Refused("box_written", { box: box.name });
    this.#checkOrder(box);
  }

  /** @param {string} box @param {number} points */
  write(box, points) {
    this.checkOpen(this.rules.box(box));
    return this.#with(box, points);
  }

  /** @param {string} box @param {number} points */
  correct(box, points) {
    if (!this.has(this.rules.box(box).name)) throw new Refused("box_empty", { box });
    return this.#with(box, points);
  }

  /** The caller sees to it that no gap is left. @param {string} box */
  erase(box) {
    if (!this.has(this.rules.box(box).name)) throw new Refused("box_empty", { box });
    return new Sheet(this.rules, new Map([...this.#points].filter(([name]) => name !== box)));
  }

  /** @param {Box} box */
  #checkOrder(box) {
    const first = this.#firstTowards(box);
    if (first !== box) throw new Refused("out_of_order", { box: box.name, first: first.name });
  }

  /** @param {Box} box */
  #firstTowards(box) {
    while (box.after !== null && !this.has(box.after)) box = this.rules.box(box.after);
    return box;
  }

  /** @param {string} box @param {number} points */
  #with(box, points) {
    checkPoints(this.rules.box(box), points);
    return new Sheet(this.rules, new Map(this.#points).set(box, points));
  }
}

/** @param {Box} box @param {number} points */
function checkPoints({ name, row }, points) {
  if (!row.points.includes(points)) throw new Refused("impossible_points", { box: name, points });
}

/** @param {Box[]} boxes @param {Map<string, number>} written @param {RuleSet["bonus"]} rule */
function scoreColumn(boxes, written, rule) {
  let [upper, stillPossible, figures] = [0, 0, 0];
  const sides = [];
  for (const { name, row } of boxes) {
    const points = written.get(name);
    if (points === undefined) stillPossible += row.face ? mostPoints(row) : 0;
    else if (row.face) upper += points;
    else if (row.difference) sides.push(signOf(row) * points);
    else figures += points;
  }
  const missing = rule ? Math.max(0, rule.threshold - upper) : 0;
  const bonus = rule && !missing ? rule.points : 0;
  const difference = sides.length === 2 ? sides[0] + sides[1] : null;
  const total = upper + bonus + (difference ?? 0) + figures;
  return {
    upper,
    bonus,
    missing,
    bonus_in_reach: rule !== null && missing <= stillPossible,
    difference,
    total,
  };
}
