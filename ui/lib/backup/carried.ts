/** What a backup carries beside the games. A file may hold anything, and never overrules this phone's own choices. */

import type { Carried } from "../../engine/backup.js";
import { Refused } from "../../engine/rules/errors.js";
import { isObject } from "../../engine/rules/fields.js";
import { checkKit } from "../../engine/rules/kit.js";
import { allNotes, restoreNotes } from "../challenge/notes.ts";
import { historyToSave, restoreHistory } from "../history/received.ts";
import type { KitData } from "../kit.ts";
import { recall, remember } from "../memory.ts";
import { namesToSave, restoreNames } from "../names/state.ts";

const MOST_ITEMS = 2000;
const SWITCHES = ["tutor", "sound", "vibration", "charms", "large_text"];

function expect(holds: boolean): asserts holds {
  if (!holds) throw new Refused("damaged_file");
}

/** A value of this browser's memory. `merge` is given ours only if there is one. */
function remembered<Value>(key: string, merge: (ours: Value | undefined, saved: unknown) => Value): Carried {
  return {
    save: () => recall(key, null),
    restore: (_store, saved) => remember(key, merge(recall<Value | undefined>(key, undefined), saved)),
  };
}

function choice(key: string, isValid: (saved: unknown) => boolean) {
  return remembered(key, (ours, saved) => {
    expect(isValid(saved));
    return ours ?? saved;
  });
}

/** Ours, then the saved items that we lack. */
function union<Item>(ours: Item[] = [], saved: unknown = [], idOf: (item: Item) => unknown) {
  expect(Array.isArray(saved) && saved.every((item) => item && typeof idOf(item) === "string"));
  const known = new Set(ours.map(idOf));
  return [...ours, ...(saved as Item[]).slice(0, MOST_ITEMS).filter((item) => !known.has(idOf(item)))];
}

function kits(key: string) {
  return remembered<KitData[]>(key, (ours, saved) => {
    expect(Array.isArray(saved));
    return union(ours, saved.map(checkKit), (kit) => kit.layout.fingerprint);
  });
}

interface Deck {
  waiting: { id: string }[];
  puzzles: { id: string }[];
  noted: string[];
  solved?: string[];
}

function mergedDecks(ours: Deck | undefined, saved: unknown): Deck {
  expect(isObject(saved));
  const theirs = saved as Partial<Deck>;
  const solved = union(ours?.solved, theirs.solved, (id) => id);
  return {
    ...ours,
    waiting: union(ours?.waiting, theirs.waiting, ({ id }) => id),
    noted: union(ours?.noted, theirs.noted, (id) => id),
    puzzles: union(ours?.puzzles, theirs.puzzles, ({ id }) => id).filter(({ id }) => !solved.includes(id)),
    solved,
  };
}

const isFlag = (saved: unknown) => typeof saved === "boolean";
const isNames = (saved: unknown) => Array.isArray(saved) && saved.every((name) => typeof name === "string");
const isFormFields = (saved: unknown) =>
  Array.isArray(saved) && saved.every((field) => isNames(field) && field.length === 2);

/** By the name of its file in a backup, which must never change. */
export const CARRIED: Record<string, Carried> = {
  names: choice("names", isNames),
  people: { save: namesToSave, restore: (_store, saved) => restoreNames(saved) },
  history: { save: historyToSave, restore: restoreHistory },
  challenges: { save: allNotes, restore: (_store, saved) => restoreNotes(saved) },
  options: choice("options", isFormFields),
  printed_names: choice("printed_names", (saved) => typeof saved === "string"),
  ...Object.fromEntries(SWITCHES.map((key) => [key, choice(key, isFlag)])),
  puzzles: remembered("puzzles", mergedDecks),
  kits: kits("kits"),
  club_kits: kits("club_kits"),
};
