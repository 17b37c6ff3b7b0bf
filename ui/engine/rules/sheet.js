/** One player's score sheet. */

import { scoreColumn } from "./column-score.js";
import { Refused } from "./errors.js";
import { mostExtras } from "./joker.js";
import { firstTowards } from "./order.js";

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
  /** @type {Record<string, number> | undefined} */
  #written;

  /** @param {RuleSet} rules @param {Map<string, number>} points in the order in which they were written */
  constructor(rules, points = new Map(), extraYams = 0) {
    this.rules = rules;
    this.extraYams = extraYams;
    this.#points = points;
  }

  /**
   * A sheet from points in any order, if it is legal. `extra_yams`, beside the boxes, counts those.
   * @param {RuleSet} rules @param {Record<string, number>} points
   */
  static of(rules, { extra_yams = 0, ...points }) {
    const sheet = new Sheet(rules, new Map(Object.entries(points)), extra_yams);
    for (const [box, value] of sheet.#points) checkPoints(rules.box(box), value);
    for (const box of sheet.#points.keys()) sheet.#checkOrder(rules.box(box));
    return sheet.#checkExtraYams();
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
      (box) => !this.has(box.name) && firstTowards(this, box) === box,
    ));
  }

  /** The indexes of the boxes that their column's order closes, by the box that must come first. */
  get waiting() {
    if (this.#waiting) return this.#waiting;
    this.#waiting = new Map();
    for (const box of this.rules.boxes) {
      const { name } = firstTowards(this, box);
      if (name !== box.name) this.#waiting.set(name, [...(this.#waiting.get(name) ?? []), box.index]);
    }
    return this.#waiting;
  }

  /** The running score of each column, by name. */
  get columns() {
    return (this.#columns ??= Object.fromEntries(
      this.rules.columns.map((column) => [column.name, scoreColumn(this, column)]),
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

  get written() {
    return (this.#written ??= Object.freeze(Object.fromEntries(this.#points)));
  }

  /** What `Sheet.of` reads. @returns {Record<string, number>} */
  toObject() {
    return this.extraYams ? { ...this.written, extra_yams: this.extraYams } : { ...this.written };
  }

  /** @param {number} count @returns {Sheet} */
  withExtraYams(count) {
    return new Sheet(this.rules, this.#points, count).#checkExtraYams();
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
    const points = new Map([...this.#points].filter(([name]) => name !== box));
    return new Sheet(this.rules, points).withExtraYams(this.extraYams);
  }

  /** @param {Box} box */
  #checkOrder(box) {
    const first = firstTowards(this, box);
    if (first !== box) throw new Refused("out_of_order", { box: box.name, first: first.name });
  }

  #checkExtraYams() {
    const count = this.extraYams;
    const most = count ? mostExtras(this) : 0;
    if (!Number.isInteger(count) || count < 0 || count > most)
      throw new Refused("impossible_extra_yams", { count, most });
    return this;
  }

  /** @param {string} box @param {number} points @returns {Sheet} */
  #with(box, points) {
    checkPoints(this.rules.box(box), points);
    return new Sheet(this.rules, new Map(this.#points).set(box, points), this.extraYams).#checkExtraYams();
  }
}

/** @param {Box} box @param {number} points */
function checkPoints({ name, row }, points) {
  if (!row.points.includes(points)) throw new Refused("impossible_points", { box: name, points });
}
