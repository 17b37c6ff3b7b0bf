/** Games that were finished without the server join its club. */

import { backupOf } from "../engine/backup.js";
import type { Store } from "../engine/store.js";
import { atTable } from "./activity.ts";
import { postOnce, request } from "./api.ts";
import { ngettext } from "./i18n.ts";
import { remember } from "./memory.ts";
import { theStore } from "./phone-games.ts";
import { toast } from "./toast.tsx";

const AT_ONCE = 20;

async function nextGames(store: Store) {
  const summaries = await store.summaries();
  return summaries
    .filter(({ status, seq, sent_seq }) => status === "finished" && sent_seq < seq)
    .slice(-AT_ONCE);
}

async function send() {
  const store = await theStore();
  let added = 0;
  for (let games = await nextGames(store); games.length; games = await nextGames(store)) {
    const { member, unsure } = await request<{ member: boolean; unsure: boolean }>("/club/standing", {
      body: {},
    });
    if (unsure && !member) return; // Sending would found a club: the home page asks her first.
    const { games: records } = JSON.parse(
      await backupOf(
        store,
        games.map(({ id }) => id),
      ),
    );
    const answer = await postOnce<{ games: object }>("/club/import/phone", { yam_backup: 1, games: records });
    added += Object.values(answer.games).filter((outcome) => outcome === "added").length;
    for (const { id, seq } of games) await store.markSent(id, seq);
  }
  remember("unsent", false);
  if (added) tell(added);
}

/** The club's lists were drawn without them. A table is left in peace. */
function tell(added: number) {
  if (["/club", "/club/history"].includes(location.pathname)) location.reload();
  else if (!atTable.peek()) {
    toast(
      ngettext(
        "{n} game of this phone has joined the club.",
        "{n} games of this phone have joined the club.",
        added,
      ),
    );
  }
}

/** One tab at a time: two with no club yet would each found one. */
export function sendGames() {
  return navigator.locks?.request("yam.sending", send) ?? send();
}
