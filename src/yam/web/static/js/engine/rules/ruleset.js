/** A rule set, as Python laid it out in a kit. No pattern is known here: every score is looked up. */

import { Refused } from "./errors.js";

/** @import { KitData, Row } from "../../shared/kit.js" */

/** @typedef {KitData} Kit */

/**
 * @typedef {object} Box
 * @property {string} name
 * @property {number} index
 * @property {number} column
 * @property {Row} row
 * @property {boolean} needsSec
 * @property {string | null} after the box that must be written first, in an ordered column
 */

export class RuleSet {
  #boxesByName;

  /** @param {Kit} kit */
  constructor({ layout }) {
    this.name = layout.name;
    this.fingerprint = layout.fingerprint;
    this.sec = layout.sec;
    this.bonus = layout.bonus;
    /** @type {Box[]} */
    this.boxes = layout.boxes.map(({ name, column, row, after, needs_sec }, index) => ({
      name,
      index,
      column,
      row: layout.rows[row],
      needsSec: needs_sec,
      after: after === null ? null : layout.boxes[after].name,
    }));
    this.columns = layout.columns.map(({ name }, place) => ({
      name,
      boxes: this.boxes.filter((box) => box.column === place),
    }));
    this.#boxesByName = new Map(this.boxes.map((box) => [box.name, box]));
  }

  /** @param {string} name */
  box(name) {
    const box = this.#boxesByName.get(name);
    if (!box) throw new Refused("unknown_box", { box: name });
    return box;
  }
}

/** -1 if the row's points are taken off the total, else 1. @param {Row} row */
export const signOf = (row) => (row.difference === "minus" ? -1 : 1);

/** @param {Row} row */
export const mostPoints = (row) => row.points[row.points.length - 1];

/** @param {Row} row */
export const worstPoints = (row) => (signOf(row) > 0 ? row.points[0] : mostPoints(row));
