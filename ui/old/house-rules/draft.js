/** The rules being edited, with the keys of a rule file. Fields change it in place, so no key is lost. Only the server judges it. */

import { find } from "../shared/dom.js";

/** @typedef {{name: string, order: string, sec: boolean, announce: boolean, weight: number, label?: string | null}} Column */
/**
 * @typedef {object} Row
 * @property {string} name
 * @property {string} pattern
 * @property {string} [label]
 * @property {number} [face]
 * @property {number} [count]
 * @property {number} [start]
 * @property {number} [points]
 * @property {string} [add]
 * @property {string} [difference]
 * @property {boolean} [five_alike]
 * @property {number} [at_most]
 * @property {Record<string, number>} [scores]
 * @property {{dice: string, points: number}[]} [listed] `scores` while it is being typed
 */
/** @typedef {{points: number, threshold: number}} Step */
/** @typedef {Step & {steps?: Step[], per_point?: number}} Bonus */
/**
 * @typedef {object} Rules
 * @property {Column[]} columns
 * @property {Row[]} rows
 * @property {Bonus | false} bonus
 * @property {string} sec
 * @property {string[]} free_boxes
 * @property {{times?: string, floor?: number}} [difference]
 * @property {string} [joker]
 * @property {number} [extra_yam]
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
 * @property {Record<"columns" | "rows" | "points" | "title" | "label" | "weight" | "steps" | "per_point" | "floor", number>} limits
 */

/** @type {Editor} */
const editor = JSON.parse(find("#rules").dataset.editor ?? "");
export const { limits } = editor;
export const usual = editor.usual.rules;
export const draft = editor.start;

/** @param {"columns" | "rows"} kind @param {Column | Row} item */
export function labelOf(kind, { name, label }) {
  return label ?? editor.usual.labels[kind][name] ?? draft.labels[kind][name] ?? name;
}

/** A copy to add to a list, numbered if the list has its name. @template {Column | Row} Item @param {"columns" | "rows"} kind @param {Item} item @returns {Item} */
export function fresh(kind, item) {
  let added = item;
  for (let copy = 2; draft.rules[kind].some(({ name }) => name === added.name); copy++) {
    added = { ...item, name: `${item.name}_${copy}`, label: `${labelOf(kind, item)} ${copy}` };
  }
  return structuredClone(added);
}

/** The boxes that the cheat may free, with their labels. @returns {[string, string][]} */
export function secBoxes() {
  const columns = draft.rules.columns.filter((column) => column.sec);
  return columns.flatMap((column) => {
    const prefix = columns.length > 1 ? `${labelOf("columns", column)} · ` : "";
    return draft.rules.rows.map(
      (row) =>
        /** @type {[string, string]} */ ([`${column.name}.${row.name}`, prefix + labelOf("rows", row)]),
    );
  });
}

/** @param {Row} row */
export function listedThrows(row) {
  return (row.listed ??= Object.entries(row.scores ?? {}).map(([dice, points]) => ({ dice, points })));
}

/** The rules to send. The draft remembers the cheat and the difference of what was removed, in case it comes back. @param {string} name */
export function namedRules(name) {
  const { rows, free_boxes, difference } = draft.rules;
  const boxes = new Map(secBoxes());
  return {
    ...draft.rules,
    name,
    rows: rows.map((row) => {
      const scores = listedThrows(row).map(({ dice, points }) => [dice, points]);
      return { ...row, listed: undefined, scores: scores.length ? Object.fromEntries(scores) : undefined };
    }),
    free_boxes: free_boxes.filter((box) => boxes.has(box)),
    difference: rows.some((row) => row.difference) ? difference : undefined,
  };
}
