/** All of this phone's games, as one file. */

import { restore, saveBackup as zipOf } from "../../engine/backup.js";
import { download } from "../shared/dom.js";
import { ngettext } from "../shared/i18n.js";
import { remember } from "../shared/memory.js";

export async function saveBackup(store) {
  download((await zipOf(store)).file);
}

export async function openBackup(store, file) {
  const { added, known, leftOut } = await restore(store, file);
  remember("unsent", true);
  const sentences = [
    added ? ngettext("{n} game added.", "{n} games added.", added) : "",
    known ? ngettext("{n} game was here already.", "{n} games were here already.", known) : "",
  ];
  return { text: sentences.filter(Boolean).join(" "), whole: !leftOut.length };
}
