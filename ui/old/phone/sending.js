/** Games that were finished without the server join its club. */

import { backupOf } from "../../engine/backup.js";
import { postOnce, request } from "../shared/api.js";
import { ngettext } from "../shared/i18n.js";
import { remember } from "../shared/memory.js";
import { toast } from "../shared/toast.js";
import { theStore } from "./games.js";

const AT_ONCE = 20;

/** @param {import("../../engine/store.js").Store} store */
async function nextGames(store) {
  const due = (await store.summaries()).filter(
    ({ status, seq, sent_seq }) => status === "finished" && sent_seq < seq,
  );
  return due.slice(-AT_ONCE);
}

async function send() {
  const store = await theStore();
  let added = 0;
  for (let games; (games = await nextGames(store)).length;) {
    const { games: records } = JSON.parse(
      await backupOf(
        store,
        games.map(({ id }) => id),
      ),
    );
    const answer = await postOnce("/club/import/phone", { yam_backup: 1, games: records });
    added += Object.values(answer.games).filter((outcome) => outcome === "added").length;
    // A game that the club refuses would be refused again, and stays on the phone.
    for (const { id, seq } of games) await store.markSent(id, seq);
  }
  remember("unsent", false);
  if (added) tell(added);
}

/** The club's lists were drawn without them. A table is left in peace. @param {number} added */
function tell(added) {
  if (["/club", "/club/history"].includes(location.pathname)) location.reload();
  else if (!document.querySelector("#game"))
    toast(
      ngettext(
        "{n} game of this phone has joined the club.",
        "{n} games of this phone have joined the club.",
        added,
      ),
    );
}

/** One tab at a time: two with no club yet would each found one. */
export function sendGames() {
  return navigator.locks?.request("yam.sending", send) ?? send();
}
