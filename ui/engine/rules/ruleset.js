/** A rule set, as Python laid it out in a kit. No pattern is known here: every score is looked up. */

import { Refused } from "./errors.js";

/** @import { KitData, Row } from "../../lib/kit.ts" */

/** @typedef {KitData} Kit */

/**
 * @typedef {object} Box
 * @property {string} name
 * @property {number} index
 * @property {number} column
 * @property {Row} row
 * @property {boolean} needsSec
 * @property {boolean} announce
 */

export class RuleSet {
  #boxesByName;

  /** @param {Pick<Kit, "layout">} kit */
  constructor({ layout }) {
    this.name = layout.name;
    this.fingerprint = layout.fingerprint;
    this.sec = layout.sec;
    this.bonus = layout.bonus;
    this.difference = layout.difference;
    this.joker = layout.joker;
    this.extraYam = layout.extra_yam;
    /** @type {Box[]} */
    this.boxes = layout.boxes.map(({ name, column, row, needs_sec }, index) => ({
      name,
      index,
      column,
      row: layout.rows[row],
      needsSec: needs_sec,
      announce: layout.columns[column].announce,
    }));
    this.columns = layout.columns.map(({ name, weight, starts }, place) => ({
      name,
      weight,
      /** The boxes at which it may begin, if it has an order. */
      starts: starts.map((index) => this.boxes[index]),
      boxes: this.boxes.filter((box) => box.column === place),
    }));
    this.yamBox = this.boxes.find((box) => box.row.yam);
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
