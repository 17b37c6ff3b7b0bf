/** The rules being edited, with the keys of a rule file. Fields change them in place, so no key is lost. Only the server judges them. */

import { signal } from "@preact/signals";

export interface Column {
  name: string;
  order: string;
  sec: boolean;
  announce: boolean;
  weight: number;
  label?: string | null;
}

export interface ListedThrow {
  dice: string;
  points: number;
}

export interface Row {
  name: string;
  pattern: string;
  label?: string;
  face?: number;
  count?: number;
  start?: number;
  points?: number;
  add?: string;
  difference?: string;
  five_alike?: boolean;
  at_most?: number;
  scores?: Record<string, number>;
  /** `scores` while it is being typed. */
  listed?: ListedThrow[];
}

export interface Step {
  points: number;
  threshold: number;
}

export interface Bonus extends Step {
  steps?: Step[];
  per_point?: number;
}

interface Rules {
  name: string;
  columns: Column[];
  rows: Row[];
  bonus: Bonus | false;
  sec: string;
  free_boxes: string[];
  difference?: { times?: string; floor?: number };
  joker?: string;
  extra_yam?: number;
}

export interface Saved {
  name: string;
  rules: object;
}

type Kind = "columns" | "rows";

export interface Draft {
  rules: Rules;
  /** The usual name of each part, in the page's language. */
  labels: Record<Kind, Record<string, string>>;
  /** The club's rules that it started from, as they were then. */
  origin: Saved | null;
}

type Limit = Kind | "points" | "title" | "label" | "weight" | "steps" | "per_point" | "floor";

/** What the server gives the form. */
export interface Editor {
  draft: Draft;
  /** The name to offer when saving. */
  name: string;
  /** The columns and rows that may be added. */
  usual: Draft;
  limits: Record<Limit, number>;
  /** The rules to start from: each one's value in the address, and its title. */
  starts: Record<"built_in" | "examples" | "house", [string, string][]>;
  chosen: string;
}

export let draft: Draft;
export let usual: Draft;
export let limits: Editor["limits"];

/** It goes up at each change of the draft, and the form is then drawn again. */
export const revision = signal(0);

export function edit(change: () => unknown) {
  change();
  revision.value++;
}

export function startFrom(editor: Editor) {
  ({ draft, usual, limits } = editor);
}

export function labelOf(kind: Kind, { name, label }: Column | Row) {
  return label?.trim() || (usual.labels[kind][name] ?? draft.labels[kind][name] ?? name);
}

/** A copy to add to a list, numbered if the list has its name. */
export function fresh<Item extends Column | Row>(kind: Kind, item: Item): Item {
  let added = item;
  for (let copy = 2; draft.rules[kind].some(({ name }) => name === added.name); copy++) {
    added = { ...item, name: `${item.name}_${copy}`, label: `${labelOf(kind, item)} ${copy}` };
  }
  return structuredClone(added);
}

/** The boxes that the cheat may free, with their labels. */
export function secBoxes() {
  const columns = draft.rules.columns.filter((column) => column.sec);
  return columns.flatMap((column) => {
    const prefix = columns.length > 1 ? `${labelOf("columns", column)} · ` : "";
    return draft.rules.rows.map((row): [string, string] => [
      `${column.name}.${row.name}`,
      prefix + labelOf("rows", row),
    ]);
  });
}

export function listedThrows(row: Row) {
  row.listed ??= Object.entries(row.scores ?? {}).map(([dice, points]) => ({ dice, points }));
  return row.listed;
}

/** The rules to send. The draft remembers the cheat and the difference of what was removed, in case it comes back. */
export function namedRules(name: string) {
  const { columns, rows, free_boxes, difference } = draft.rules;
  const boxes = new Map(secBoxes());
  const tidied = <Item extends Column | Row>(item: Item) => ({
    ...item,
    label: item.label?.trim() || undefined,
  });
  return {
    ...draft.rules,
    name,
    columns: columns.map(tidied),
    rows: rows.map((row) => {
      const scores = listedThrows(row).map(({ dice, points }) => [dice, points]);
      return {
        ...tidied(row),
        listed: undefined,
        scores: scores.length ? Object.fromEntries(scores) : undefined,
      };
    }),
    free_boxes: free_boxes.filter((box) => boxes.has(box)),
    difference: rows.some((row) => row.difference) ? difference : undefined,
  };
}
