/** What the server says of a file. */

import type { SlicedReport } from "../../lib/backup/uploading.ts";

/** A place in the file or the topic of a question, and what she decided for it. */
export type Choice = [place: string, answer: string];

export interface Note {
  text: string;
  place: string;
  answers: string[];
  tab: string | null;
  cell: string | null;
  /** What the cell holds, if it is one to correct. */
  value: string | null;
  takes_a_date: boolean;
}

/** Notes of one kind. An answer for the `topic` serves them all. */
export interface Notes {
  level: "question" | "fault" | "warning";
  topic: string;
  count: number;
  /** Each answer's label. */
  answers: Record<string, string>;
  items: Note[];
}

export interface Part {
  /** A range, as in `Noël!B2:B9`. */
  place: string;
  role: string;
  reason: string;
}

export interface Block extends Part {
  kind: "grid" | "list";
  row_roles: string[];
  column_roles: string[];
  columns: Part[];
  rows: (Part & { cells: string[] })[];
  cut: boolean;
}

export interface Understood {
  notes: Notes[];
  /** Whether a question holds up the games that have no fault. */
  waits: boolean;
  faulty: number;
  recalled: boolean;
  tabs: { name: string; blocks: Block[] }[];
  roles: Record<string, string>;
  reasons: Record<string, string>;
}

export interface Game {
  title: string;
  date: string | null;
  rules: string;
  outcome: "added" | "updated" | "known" | "deleted";
  place: string;
  players: { name: string; total: number }[];
}

export interface Report extends SlicedReport {
  games: Game[];
  belongings: boolean;
  understood: Understood | null;
}
