/** Adding a link's games to the history, and taking that back. */

import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { type Change, isNews, type Outcome, receive, undo } from "../history/received.ts";
import type { Received } from "../history/result.ts";
import { refreshHistory } from "../history/state.ts";
import { passToClub, takeBackFromClub } from "../history/to-club.ts";
import { _, ngettext } from "../i18n.ts";
import { Icon } from "../icon.tsx";
import { recall, remember } from "../memory.ts";
import { theStore } from "../phone-games.ts";
import { alone } from "../presence.ts";
import { ignoreRefusal } from "../refusals.ts";
import { Problem, Task } from "../task.tsx";
import { EVENING_MS } from "../under-way.ts";

interface Addition {
  at: number;
  changes: Change[];
}

/** The latest link that changed the history. It can be undone for a few hours. */
export const lastAddition = signal(recall<Addition | null>("last_addition", null));

function setLastAddition(addition: Addition | null) {
  remember("last_addition", addition);
  lastAddition.value = addition;
}

export const countOf = (changes: Change[], wanted: Outcome) =>
  changes.filter(({ outcome }) => outcome === wanted).length;

function giveUp(error: unknown): never {
  remember("being_added", null);
  throw error;
}

export async function addGames(games: Received[]) {
  // She may leave the page before they are stored. The next reading of the history then takes over.
  remember("being_added", games);
  const store = await theStore();
  const changes = (await receive(store, games).catch(giveUp)).filter(isNews);
  if (changes.length) setLastAddition({ at: Date.now(), changes });
  navigator.storage?.persist?.();
  remember("unpassed", true);
  remember("being_added", null);
  if (!alone.peek()) passToClub().catch(ignoreRefusal);
}

async function undoAddition({ changes }: Addition) {
  const store = await theStore();
  await takeBackFromClub(
    changes.map(({ game }) => game.origin),
    () => undo(store, changes),
  );
  setLastAddition(null);
  await refreshHistory();
}

export function LastAddition({ id }: { id?: string }) {
  const task = useMemo(() => new Task(), []);
  const addition = lastAddition.value;
  if (!addition || Date.now() - addition.at > EVENING_MS) return null;
  const [added, corrected] = [countOf(addition.changes, "added"), countOf(addition.changes, "corrected")];
  return (
    <>
      <div class="notice success row spread">
        <p id={id} role="status">
          {added > 0 && ngettext("{n} game added.", "{n} games added.", added)}{" "}
          {corrected > 0 &&
            ngettext("{n} game brought up to date.", "{n} games brought up to date.", corrected)}
        </p>
        <button id="undo" type="button" class="button" onClick={() => task.run(() => undoAddition(addition))}>
          <Icon name="undo" />
          {_("Undo")}
        </button>
      </div>
      <Problem of={task} />
    </>
  );
}
