/** Years of a phone's games are more than one upload takes, so a backup goes as several smaller ones. */

import { Refused } from "../engine/rules/errors.js";
import { SLICE_BYTES, inSlices } from "./archive.js";

export const MAX_BACKUP_BYTES = 256 * 1024 * 1024;

/** Whether the file starts as a JSON object does. @param {Blob} file */
export async function mayBeBackup(file) {
  return (await file.slice(0, 64).text()).trimStart().startsWith("{");
}

/** Backups that together hold this one's games, or null if it is none. @param {File} file */
export async function slicesOf(file) {
  if (file.size <= SLICE_BYTES || !(await mayBeBackup(file))) return null;
  const backup = parse(await file.text());
  if (!backup?.yam_backup || !Array.isArray(backup.games)) return null;
  const slices = inSlices(backup.games, SLICE_BYTES, (game) => JSON.stringify(game).length);
  return slices.map(
    (games) => new File([JSON.stringify({ yam_backup: backup.yam_backup, games })], file.name),
  );
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refused("not_a_backup");
  }
}
