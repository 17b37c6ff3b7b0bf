/** A rule set as Python wrote it out: its layout, and its words in the page's language. */

import { placeOf } from "../../engine/rules/dice.js";
import { _, language } from "./i18n.js";

/**
 * @typedef {"upper" | "bonus" | "difference" | "extra" | "total"} Sum
 * @typedef {{points: number, threshold: number}} Step
 * @typedef {{name: string, column: number, row: number, after: number | null, needs_sec: boolean, free: boolean}} Box
 * @typedef {{title: string, lines: [subject: string, sentence: string][]}} Section
 */

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {number | null} face
 * @property {"plus" | "minus" | null} difference
 * @property {boolean} yam
 * @property {number[]} points all that it can hold
 * @property {number[]} scores by sorted throw
 * @property {number[] | null} joker by face, where a joker counts as the row's pattern
 * @property {number[]} extra the points that an extra Yam can leave in it
 */

/**
 * @typedef {object} Layout
 * @property {string} name
 * @property {string} fingerprint
 * @property {"first_throw" | "all_five"} sec
 * @property {Step & {steps: Step[], per_point: number} | null} bonus
 * @property {{times: string | null, floor: number | null}} difference
 * @property {"forced" | "free" | null} joker
 * @property {number} extra_yam
 * @property {{name: string, mark: string, announce: boolean, weight: number, starts: number[]}[]} columns
 * @property {Row[]} rows
 * @property {Box[]} boxes
 * @property {(number | Sum)[][]} parts the lines from top to bottom; a number is a row's index
 */

/**
 * @typedef {object} Words
 * @property {string} title
 * @property {string[]} columns
 * @property {{label: string, die: number | null, worth: string}[]} rows
 * @property {Section[]} sections
 */

/** @typedef {{rules: {format: number}, layout: Layout, words: Record<string, Words>}} KitData */

export class Kit {
  /** @param {KitData} data */
  constructor(data) {
    this.data = data;
    this.layout = data.layout;
    this.words = data.words[language];
    this.boxes = new Map(this.layout.boxes.map((box) => [box.name, box]));
  }

  /** Such as "Libre · Full". With one column it is "Full", or "Threes", since a bare 3 reads as points. @param {string} name */
  label(name) {
    const box = this.boxes.get(name);
    if (!box) return name;
    const { label, die: face } = this.words.rows[box.row];
    if (this.layout.columns.length > 1) return `${this.words.columns[box.column]} · ${label}`;
    if (!face || label !== String(face)) return label;
    return [_("Ones"), _("Twos"), _("Threes"), _("Fours"), _("Fives"), _("Sixes")][face - 1];
  }

  /** A box as it is called out: its row is enough where one column alone is announced. @param {string} name */
  called(name) {
    const box = this.boxes.get(name);
    if (!box || this.layout.columns.filter(({ announce }) => announce).length > 1) return this.label(name);
    const { label, die: face } = this.words.rows[box.row];
    return face ? _("the {face}s", { face }) : label;
  }

  /** The row of a box. @param {string} name */
  row(name) {
    return this.layout.rows[this.boxes.get(name)?.row ?? 0];
  }

  /** The points of these dice in a row. @param {Row} row @param {number[]} dice */
  score(row, dice) {
    return row.scores[placeOf(dice)];
  }
}
