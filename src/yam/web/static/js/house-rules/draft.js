/** The rules being edited, with the keys of a rule file. Only the server judges them. */

import { find } from "../shared/dom.js";

/** @typedef {{name: string, order: string, sec: boolean, label: string | null}} Column */
/**
 * @typedef {object} Row
 * @property {string} name
 * @property {string} pattern
 * @property {string} [label]
 * @property {number} [face]
 * @property {number} [count]
 * @property {number} [points]
 * @property {string} [add]
 * @property {string} [difference]
 * @property {boolean} [five_alike]
 */
/**
 * @typedef {object} Rules
 * @property {Column[]} columns
 * @property {Row[]} rows
 * @property {{points: number, threshold: number} | false} bonus
 * @property {string} sec
 * @property {string[]} free_boxes
 */
/** @typedef {{name: string, rules: object}} Saved */
/**
 * @typedef {object} Draft
 * @property {Rules} rules
 * @property {Record<"columns" | "rows", Record<string, string>>} labels
 * @property {Saved | null} origin the club's rules that it started from, as they were then
 */
/**
 * @typedef {object} Editor
 * @property {Draft} start
 * @property {Draft} usual the columns and rows that may be added
 * @property {Record<"columns" | "rows" | "points" | "title", number>} limits
 */

/** @type {Editor} */
const editor = JSON.parse(find("#rules").dataset.editor ?? "");
export const { limits } = editor;
export const usual = editor.usual.rules;
export const draft = editor.start;

/** @param {"columns" | "rows"} kind @param {Column | Row} item */
export function labelOf(kind, { name, label }) {
  return label ?? draft.labels[kind][name] ?? editor.usual.labels[kind][name] ?? name;
}

/** The boxes that the cheat may free, with their labels. @returns {[string, string][]} */
export function secBoxes() {
  const columns = draft.rules.columns.filter((column) => column.sec);
  return columns.flatMap((column) => {
    const prefix = columns.length > 1 ? `${labelOf("columns", column)} · ` : "";
    return draft.rules.rows.map((row) => /** @type {[string, string]} */ ([`${column.name}.${row.name}`, prefix + labelOf("rows", row)]));
  });
}

/** The rules to send. The draft remembers the cheat of a column or row that was removed, in case it comes back. @param {string} name */
export function namedRules(name) {
  const boxes = new Map(secBoxes());
  return { ...draft.rules, name, free_boxes: draft.rules.free_boxes.filter((box) => boxes.has(box)) };
}
