/** All of this phone's games, as one file. */

import { MAX_BACKUP_BYTES, backupOf, restore } from "../../engine/backup.js";
import { Refused } from "../../engine/rules/errors.js";
import { download } from "../shared/dom.js";
import { _, ngettext } from "../shared/i18n.js";
import { remember } from "../shared/memory.js";
import { worded } from "../shared/refusals.js";

/** @import { Store } from "../../engine/store.js" */

/** A phone offers its share sheet, which can also save. @param {Store} store */
export async function saveBackup(store) {
  const text = await backupOf(store);
  const stem = `yam-${new Date().toLocaleDateString("sv")}`;
  // Android shares text, but not JSON.
  const files = [new File([text], `${stem}.txt`, { type: "text/plain" })];
  try {
    if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files }))
      return await navigator.share({ files });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
  }
  download(new File([text], `${stem}.json`, { type: "application/json" }));
}

/** Take a backup in, and say what came of it. @param {Store} store @param {File} file */
export async function openBackup(store, file) {
  if (file.size > MAX_BACKUP_BYTES)
    throw new Refused("file_too_large", { limit_kb: MAX_BACKUP_BYTES / 1024 });
  const { added, known, refused, refusals } = await restore(store, await file.text());
  remember("unsent", true);
  const sentences = [
    added || !(known || refused) ? ngettext("{n} game added.", "{n} games added.", added) : "",
    known ? ngettext("{n} game was here already.", "{n} games were here already.", known) : "",
    refused ? ngettext("{n} game was refused.", "{n} games were refused.", refused) : "",
    refused ? _("Game {n}: {reason}", { n: refusals[0].place, reason: worded(refusals[0]).message }) : "",
  ];
  return { text: sentences.filter(Boolean).join(" "), whole: !refused };
}
