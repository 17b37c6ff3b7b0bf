/** A rule set as Python wrote it out: its layout, and its words in the page's language. */

import { placeOf } from "../engine/rules/dice.js";
import { language } from "./i18n.ts";

export type Sum = "upper" | "bonus" | "difference" | "extra" | "total";

interface Step {
  points: number;
  threshold: number;
}

export interface Box {
  name: string;
  column: number;
  row: number;
  after: number | null;
  needs_sec: boolean;
  free: boolean;
}

export interface Row {
  name: string;
  face: number | null;
  difference: "plus" | "minus" | null;
  yam: boolean;
  /** All that it can hold. */
  points: number[];
  /** By sorted throw. */
  scores: number[];
  /** By face, where a joker counts as the row's pattern. */
  joker: number[] | null;
  /** The points that an extra Yam can leave in it. */
  extra: number[];
}

export interface Column {
  name: string;
  mark: "any" | "up" | "down" | "sec" | "middle" | "announce";
  announce: boolean;
  weight: number;
  starts: number[];
}

export interface Layout {
  name: string;
  fingerprint: string;
  sec: "first_throw" | "all_five";
  bonus: (Step & { steps: Step[]; per_point: number }) | null;
  difference: { times: string | null; floor: number | null };
  joker: "forced" | "free" | null;
  extra_yam: number;
  columns: Column[];
  rows: Row[];
  boxes: Box[];
  /** The lines from top to bottom. A number is a row's index. */
  parts: (number | Sum)[][];
}

export interface Words {
  title: string;
  columns: string[];
  rows: { label: string; die: number | null; worth: string }[];
  sections: { title: string; lines: [subject: string, sentence: string][] }[];
}

export interface KitData {
  rules: { format: number };
  layout: Layout;
  words: Record<string, Words>;
}

export class Kit {
  data: KitData;
  layout: Layout;
  words: Words;
  boxes: Map<string, Box>;

  constructor(data: KitData) {
    this.data = data;
    this.layout = data.layout;
    this.words = data.words[language];
    this.boxes = new Map(this.layout.boxes.map((box) => [box.name, box]));
  }

  /** The row of a box. */
  row(name: string) {
    return this.layout.rows[this.boxes.get(name)?.row ?? 0];
  }

  /** The points of these dice in a row. */
  score(row: Row, dice: number[]) {
    return row.scores[placeOf(dice)];
  }
}
