/** Saving and opening this phone's backup. It is loaded on the first tap, since it brings the engine. */

import { type LeftOut, restore, saveBackup } from "../../engine/backup.js";
import type { Store } from "../../engine/store.js";
import { giveFile } from "../files.tsx";
import { onlyReceived } from "../history/received.ts";
import { _, ngettext } from "../i18n.ts";
import { remember } from "../memory.ts";
import { Refusal, worded } from "../refusals.ts";
import { CARRIED } from "./carried.ts";
import { gamesAtRisk } from "./risk.ts";
import { mishapLines } from "./words.ts";

export type OnProgress = (done: number, all: number) => void;

export interface Outcome {
  text: string;
  /** What went wrong, a line for each game. */
  mishaps: string[];
  /** How many of the file's games she had deleted here. */
  deleted?: number;
}

const linesOf = (games: LeftOut[]) =>
  mishapLines(games.map((game) => ({ ...game, reason: worded(game).message })));

const sentences = (...all: (string | number)[]) => all.filter(Boolean).join(" ");

/** Null if she closed the share sheet. */
export async function save(store: Store, onProgress: OnProgress): Promise<Outcome | null> {
  const startedAt = Date.now();
  const results = await onlyReceived(store);
  const { file, saved: records, leftOut } = await saveBackup(store, { carried: CARRIED, onProgress });
  const saved = records + results.size;
  if (!(await giveFile(file, true))) return null;
  remember("copied_at", startedAt);
  const text = sentences(
    ngettext("{n} game saved in {file}.", "{n} games saved in {file}.", saved, { file: file.name }),
    leftOut.length && ngettext("{n} game was left out.", "{n} games were left out.", leftOut.length),
  );
  return { text, mishaps: linesOf(leftOut) };
}

export async function open(store: Store, file: File, undelete: boolean, onProgress: OnProgress) {
  const [startedAt, atRisk] = [Date.now(), await gamesAtRisk(store)];
  const resultsBefore = await onlyReceived(store);
  const restoring = restore(store, file, { carried: CARRIED, onProgress, undelete });
  // Some games may be in even if it fails.
  const {
    added: records,
    known,
    deleted,
    leftOut,
    notRestored,
  } = await whileReadable(restoring).finally(() => {
    remember("unsent", true);
    remember("unpassed", true);
  });
  const added = records + [...(await onlyReceived(store))].filter((one) => !resultsBefore.has(one)).length;
  if (records && !atRisk) remember("copied_at", startedAt); // That file is their copy.
  navigator.storage?.persist?.();
  const text = sentences(
    added || !(known || deleted || leftOut.length)
      ? ngettext("{n} game added.", "{n} games added.", added)
      : "",
    known && ngettext("{n} game was here already.", "{n} games were here already.", known),
    deleted &&
      ngettext("{n} game that you deleted stays out.", "{n} games that you deleted stay out.", deleted),
    leftOut.length && ngettext("{n} game was refused.", "{n} games were refused.", leftOut.length),
  );
  const rest = _("Some of what the file holds beside its games is damaged, such as names or puzzles.");
  return { text, mishaps: [...linesOf(leftOut), ...(notRestored.length ? [rest] : [])], deleted };
}

/** A file is read bit by bit, so it may be moved or changed meanwhile. */
export async function whileReadable<Result>(reading: Promise<Result>) {
  try {
    return await reading;
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    throw new Refusal("file_unreadable", _("The file has changed or cannot be read. Choose it again."));
  }
}
