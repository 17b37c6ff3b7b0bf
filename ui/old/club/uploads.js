/** Sending a file to import. Years of games are more than one upload takes, so they go as several smaller files. */

import { Refused } from "../../engine/rules/errors.js";
import { FILE_TIMEOUT_MS, insisting, request } from "../shared/api.js";
import { _ } from "../shared/i18n.js";
import { PASSING, Refusal, isRefusal } from "../shared/refusals.js";
import { SLICE_BYTES, inSlices, mayBeArchive, slicesOfArchive } from "./archive.js";

/** @import { Choice } from "./understood.js" */
/** @import { Report } from "./report.js" */

const MAX_SLICED_BYTES = 256 * 1024 * 1024;
const MOST_RETRIES = 15;

/** Whether the file starts as a JSON object does. @param {Blob} file */
async function mayBeBackup(file) {
  return (await file.slice(0, 64).text()).trimStart().startsWith("{");
}

/** Backups that together hold this one's games, or null if the server must judge it whole. @param {File} file */
async function slicesOfBackup(file) {
  if (file.size <= SLICE_BYTES) return null;
  const { yam_backup, games } = parse(await file.text());
  if (!yam_backup || !Array.isArray(games)) return null;
  const slices = inSlices(games, SLICE_BYTES, (game) => JSON.stringify(game).length);
  return slices.map((games) => new File([JSON.stringify({ yam_backup, games })], file.name));
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refused("not_a_backup");
  }
}

/** @param {File} file @param {number} most */
function checkSize(file, most) {
  if (file.size > most) throw new Refused("file_too_large", { limit_kb: most / 1024 });
}

/** Copies, so that what was previewed is imported even if the file changes on disk.
 * @param {File} file @param {number} most the bytes that the server takes at once */
export async function uploadsOf(file, most) {
  try {
    const slice = (await mayBeArchive(file)) ? slicesOfArchive : (await mayBeBackup(file)) && slicesOfBackup;
    if (slice) checkSize(file, MAX_SLICED_BYTES);
    const slices = slice && (await slice(file));
    if (slices) return slices;
    checkSize(file, most);
    return [new File([await file.arrayBuffer()], file.name)];
  } catch (error) {
    if (isRefusal(error)) throw error;
    throw new Refusal("file_unreadable", _("The file has changed or cannot be read. Choose it again."));
  }
}

/**
 * Send each upload in turn, and add up their reports.
 * @param {string} path @param {File[]} uploads @param {string} rules @param {Choice[]} choices
 * @param {(place: number) => void} onSend counts from 1
 */
export async function sendAll(path, uploads, rules, choices, onSend) {
  /** @type {Report[]} */
  const reports = [];
  for (const file of uploads) {
    onSend(reports.length + 1);
    const body = new FormData();
    const continues = reports.find((report) => report.import)?.import;
    body.set("file", file);
    body.set("rules", rules);
    // She has seen the faults, and the page says that their games stay out.
    body.set("decided", JSON.stringify({ choices, skip_faulty: true, continues }));
    // Hundreds of slices outrun what the server allows at once, and must not start over for that.
    const upload = () => request(path, { body, timeoutMs: FILE_TIMEOUT_MS });
    reports.push(await insisting(PASSING, reports.length ? MOST_RETRIES : 0, upload));
  }
  const [all, ...others] = reports;
  for (const other of others) {
    for (const key of /** @type {const} */ (["added", "updated", "known", "unfinished"]))
      all[key] += other[key];
    if (all.unfinished)
      all.warnings = [_("Games left out because they are not over: {count}.", { count: all.unfinished })];
  }
  return all;
}
