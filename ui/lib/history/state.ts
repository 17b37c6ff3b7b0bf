/** This phone's history, for any part of a page. It is read when a part first asks, and again on demand. */

import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { recall } from "../memory.ts";
import { merges, owner } from "../names/state.ts";
import { theStore } from "../phone-games.ts";
import { ignoreRefusal, type Refusal, worded } from "../refusals.ts";
import { gamesOf, type Stored } from "./games.ts";
import type { Received } from "./result.ts";

export const stored = signal<Stored | undefined>(undefined);
/** Why it could not be read. */
export const unreadable = signal<Refusal | null>(null);

/** Latest first; undefined until it has been read. */
export const games = computed(
  () => stored.value && gamesOf(stored.value, { merges: merges.value, owner: owner.value }),
);

let readings = 0;

/** Friends' challenges were once kept with the notes on each challenge. */
function hasOldLinks() {
  return Object.values(recall<Record<string, { friends?: string[] }>>("challenges", {})).some(
    ({ friends }) => friends?.length,
  );
}

/** The games of a link that she accepted, if she left its page before they were stored. */
async function finishAdding() {
  const accepted = recall<Received[]>("being_added", []);
  if (accepted.length) await (await import("../evening/adding.tsx")).addGames(accepted).catch(ignoreRefusal);
}

export async function readHistory() {
  const reading = ++readings;
  const store = await theStore();
  if (hasOldLinks()) await (await import("../challenge/old-links.ts")).keepOldLinks(store);
  await finishAdding();
  const [summaries, received] = await Promise.all([
    store.summaries(),
    store.transact("readonly", (open) => open.all("received")),
  ]);
  const read = { summaries, received };
  if (reading === readings) stored.value = read;
  unreadable.value = null;
  return gamesOf(read, { merges: merges.peek(), owner: owner.peek() });
}

/** For work that nobody waits for. */
export function refreshHistory() {
  return readHistory().catch((error) => {
    unreadable.value = worded(error);
  });
}

/** The games, which are read again whenever she comes back to the page. */
export function useHistory() {
  useEffect(() => {
    if (readings) return;
    refreshHistory();
  }, []);
  return games.value;
}

function refreshOnReturn() {
  if (readings && !document.hidden) refreshHistory();
}

document.addEventListener("visibilitychange", refreshOnReturn);
