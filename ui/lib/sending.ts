/** Games that were finished without the server join its club. One that cannot is named, and holds up no other. */

import { aboutOneGame, RecordReader } from "../engine/backup.js";
import type { DatedSummary, Store } from "../engine/store.js";
import { atTable } from "./activity.ts";
import { postOnce } from "./api.ts";
import { sendings } from "./backup/risk.ts";
import { type Mishap, mishapLines } from "./backup/words.ts";
import { ngettext } from "./i18n.ts";
import { remember } from "./memory.ts";
import { theStore } from "./phone-games.ts";
import { worded } from "./refusals.ts";
import { toast } from "./toast.tsx";

const GAMES_AT_ONCE = 20;
/** The longest game may be added to these, and still fit in one request. */
const EVENTS_AT_ONCE = 15_000;

type Answer = string | { message: string };

/** Oldest first. A refused game is sent again only once it has changed, or when she asks. */
async function dueGames(store: Store) {
  const games = await store.summaries();
  return games
    .filter(
      ({ status, seq, sent_seq, club_refusal }) =>
        status === "finished" && sent_seq < seq && club_refusal?.seq !== seq,
    )
    .reverse();
}

function takeSome(due: DatedSummary[]) {
  let [count, events] = [0, 0];
  while (count < Math.min(GAMES_AT_ONCE, due.length) && events < EVENTS_AT_ONCE) events += due[count++].seq;
  return due.splice(0, count);
}

/** What became of each game, by its id. One that was deleted meanwhile has none. */
async function sendSome(store: Store, some: DatedSummary[]) {
  const reader = new RecordReader(store);
  const answers: Record<string, Answer | undefined> = {};
  const games = [];
  for (const { id } of some) {
    try {
      const record = await reader.read(id);
      if (record) games.push({ id, record });
    } catch (error) {
      answers[id] = worded(aboutOneGame(error));
    }
  }
  if (!games.length) return answers;
  const club = await postOnce<{ games: typeof answers }>("/club/import/phone", { yam_backup: 1, games });
  return { ...answers, ...club.games };
}

async function send() {
  const store = await theStore();
  const refused: Mishap[] = [];
  let added = 0;
  try {
    let due = await dueGames(store);
    while (due.length) {
      const some = takeSome(due);
      const answers = await sendSome(store, some);
      for (const { id, seq, seats, day } of some) {
        const answer = answers[id];
        if (answer === "added") added++;
        if (typeof answer === "string") await store.markSent(id, seq);
        else if (answer) {
          await store.markRefused(id, { seq, message: answer.message });
          refused.push({ names: seats.map(({ name }) => name), day, reason: answer.message });
        }
      }
      if (!due.length) due = await dueGames(store); // Another may have ended meanwhile.
    }
    remember("unsent", false);
  } finally {
    sendings.value++;
    tell(added, refused);
  }
}

function tell(added: number, refused: Mishap[]) {
  if (added && !refused.length && ["/club", "/club/history"].includes(location.pathname)) location.reload();
  else if (added && !atTable.peek())
    toast(
      ngettext(
        "{n} game of this phone has joined the club.",
        "{n} games of this phone have joined the club.",
        added,
      ),
    );
  if (!refused.length) return;
  const heading = ngettext(
    "{n} game could not join the club. It stays on this phone.",
    "{n} games could not join the club. They stay on this phone.",
    refused.length,
  );
  toast(`${heading} ${mishapLines(refused)[0]}`, "error");
}

/** One tab at a time: two with no club yet would each found one. */
export function sendGames() {
  return navigator.locks?.request("yam.sending", send) ?? send();
}
