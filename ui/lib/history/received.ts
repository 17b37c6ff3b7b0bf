/** Keeping the results of games that this phone did not run. Each is kept once, in its latest version. */

import { dayOf, isAhead } from "../../engine/dates.js";
import { asRefusal } from "../../engine/rules/errors.js";
import { Fields } from "../../engine/rules/fields.js";
import type { Store, Summary, Transaction } from "../../engine/store.js";
import { checkedId, checkedReceived } from "./checking.ts";
import { type Received, replaces, revisionOf } from "./result.ts";
import { addOrigins } from "./upgrading.ts";

const MOST_IN_A_BACKUP = 1_000_000;

export type Outcome = "added" | "corrected" | "known" | "deleted";

/** What one result does to a history. `before` is what it takes to undo that. */
export interface Change {
  game: Received;
  outcome: Outcome;
  before?: Received;
}

export const isNews = ({ outcome }: Change) => outcome === "added" || outcome === "corrected";

/** A phone whose clock is ahead must not head her history for years. */
function datedBy(now: number, game: Received, before: Received | undefined): Received {
  if (!isAhead(game.played_at, now) && !isAhead(Date.parse(game.day), now)) return game;
  return { ...game, played_at: before?.played_at ?? now, day: before?.day ?? dayOf(now) };
}

async function changesFor(open: Transaction, games: Received[]): Promise<Change[]> {
  const summaries: Summary[] = await open.all("summaries");
  const ownRevisions = new Map(summaries.map((summary) => [summary.origin, revisionOf(summary)]));
  async function changeFor(offered: Received): Promise<Change> {
    const [before, deleted] = await Promise.all([
      open.get("received", offered.origin) as Promise<Received | undefined>,
      open.has("deleted", offered.origin),
    ]);
    const game = datedBy(Date.now(), offered, before);
    const ownRevision = ownRevisions.get(game.origin) ?? -1;
    if (ownRevision >= game.revision) return { game, outcome: "known" };
    if (deleted) return { game, outcome: "deleted" };
    if (before && !replaces(game, before)) return { game, outcome: "known", before };
    return { game, outcome: before || ownRevision >= 0 ? "corrected" : "added", before };
  }
  return Promise.all(games.map(changeFor));
}

/** What `receive` would do. */
export async function preview(store: Store, games: Received[]): Promise<Change[]> {
  await addOrigins(store);
  return store.transact("readonly", (open) => changesFor(open, games));
}

export async function receive(store: Store, games: Received[]): Promise<Change[]> {
  await addOrigins(store);
  return store.transact("readwrite", async (open) => {
    const changes = await changesFor(open, games);
    for (const change of changes) {
      const { game, before } = change;
      const kept = isNews(change) ? game : before;
      // Whichever version stands, a game that she played on the server stays one.
      const server = game.server ?? before?.server;
      if (kept) open.put("received", game.origin, server ? { ...kept, server } : kept);
    }
    return changes;
  });
}

/** Take back what `receive` did, but for the games that have changed since. They are not deleted: a link can bring them again. */
export function undo(store: Store, changes: Change[]): Promise<void> {
  return store.transact("readwrite", async (open) => {
    for (const { game, before } of changes.filter(isNews)) {
      const kept: Received | undefined = await open.get("received", game.origin);
      if (!kept || replaces(kept, game)) continue;
      if (before) open.put("received", game.origin, before);
      else open.delete("received", game.origin);
    }
  });
}

export function allReceived(store: Store): Promise<Received[]> {
  return store.transact("readonly", (open) => open.all("received"));
}

/** The origins of the games of which this phone has only a result. */
export function onlyReceived(store: Store): Promise<Set<string>> {
  return store.transact("readonly", async (open) => {
    const origins = new Set(await open.keys("received"));
    if (origins.size) for (const { origin } of await open.all("summaries")) origins.delete(origin);
    return origins;
  });
}

/** No link and no backup brings it back. `id` is that of this phone's own record, if it has one. */
export async function deleteGame(store: Store, { id, origin }: { id?: string; origin: string }) {
  await addOrigins(store);
  if (id) return store.delete(id);
  await store.transact("readwrite", async (open) => {
    open.delete("received", origin);
    open.put("deleted", origin, { origin, at: Date.now() });
  });
}

/** She wants these games after all. */
export function forgetDeletions(store: Store, origins: string[]): Promise<void> {
  return store.transact("readwrite", async (open) => {
    for (const origin of origins) open.delete("deleted", origin);
  });
}

export function historyToSave(store: Store) {
  return store.transact("readonly", async (open) => ({
    received: await open.all("received"),
    deleted: await open.all("deleted"),
  }));
}

/** A damaged entry stops no other, and is refused at the end. A game that this phone holds is never deleted. */
export async function restoreHistory(store: Store, saved: unknown) {
  const fields = new Fields(saved, "history");
  const refusals: unknown[] = [];
  function readEach<Item>(name: string, read: (item: unknown) => Item): Item[] {
    return fields.items(name, 0, MOST_IN_A_BACKUP).flatMap(([, item]) => {
      try {
        return [read(item)];
      } catch (error) {
        refusals.push(asRefusal(error));
        return [];
      }
    });
  }
  await receive(store, readEach("received", checkedReceived));
  const deleted = readEach("deleted", (item) => checkedId(new Fields(item).value("origin")));
  await store.transact("readwrite", async (open) => {
    const held: { origin: string }[] = [...(await open.all("summaries")), ...(await open.all("received"))];
    const origins = new Set(held.map(({ origin }) => origin));
    for (const origin of deleted) {
      if (!origins.has(origin)) open.put("deleted", origin, { origin, at: Date.now() });
    }
  });
  if (refusals.length) throw refusals[0];
}
