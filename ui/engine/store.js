/** The games that this browser keeps. docs/programmers/web.md gives the stored format. */

import { isAhead } from "./dates.js";
import { Refused, asRefusal } from "./rules/errors.js";
import { openDatabase } from "./store/database.js";
import { Memory, sessionMemory } from "./store/memory.js";
import {
  addGame,
  isReadable,
  pageKey,
  pageKeys,
  pageOf,
  parseStored,
  putEvents,
  putGame,
  withDate,
} from "./store/shelving.js";

/** @import { Kit } from "./rules/ruleset.js" */
/** @import { Entry } from "./table/events.js" */
/** @import { Settings } from "./table/settings.js" */

/**
 * What a list of games shows, with no replay.
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} [origin] its name on every phone and in every club; an old summary gets it later
 * @property {string} kit the key of its kit
 * @property {string} rules
 * @property {string} fingerprint
 * @property {Settings} settings
 * @property {string} status
 * @property {number} round
 * @property {number} created_at by the clock of the phone that made it
 * @property {number} updated_at its latest event, which may be a correction made years later
 * @property {number} [noticed_at] when `created_at` was first found to lie in the future
 * @property {number} elapsed_ms
 * @property {number} seq
 * @property {string | null} next
 * @property {boolean} hinted
 * @property {string} [seed] a challenge's
 * @property {boolean} [retry]
 * @property {number} [finished_at] a challenge's
 * @property {number} sent_seq how much of the game a club has; only `markSent` changes it
 * @property {{seq: number, message: string}} [club_refusal] why a club would not take it
 * @property {(import("../lib/history/result.ts").SeatResult & {player: string, left: boolean, turns: number})[]} seats
 */

/**
 * A summary as the store gives it. `played_at` is its place in the history, and `day` the players' own date.
 * @typedef {Summary & {played_at: number, day: string}} DatedSummary
 */

/** @typedef {{summary: Summary, kit: Kit, secret: string | null, entries: Entry[]}} WholeGame */
/** @typedef {{type: "hold", seat: number, step: number, hold: number[]}} Hold */
/** @typedef {{type: string, id: string, seq?: number, message?: any}} News */
/** @typedef {"summaries" | "events" | "secrets" | "holds" | "kits" | "received" | "deleted"} Shelf */

/**
 * @typedef {object} Transaction
 * @property {(shelf: Shelf, key: string) => Promise<any>} get
 * @property {(shelf: Shelf, key: string) => Promise<boolean>} has
 * @property {(shelf: Shelf) => Promise<any[]>} all
 * @property {(shelf: Shelf) => Promise<string[]>} keys in the same order as `all`
 * @property {(field: "status" | "seed", value: string) => Promise<Summary[]>} summariesWith
 * @property {() => Promise<Summary[]>} refused the games that a club would not take
 * @property {(fromMs: number, toMs: number) => Promise<number>} countUnsent the finished games that are in no
 *   club, and whose last event fell between these times
 * @property {(shelf: Shelf) => Promise<number>} count
 * @property {(shelf: Shelf, key: string, value: unknown) => void} put
 * @property {(shelf: Shelf, key: string) => void} delete
 */

/** @template Result @typedef {(open: Transaction) => Promise<Result>} Work */

/**
 * Runs work in full or not at all. The work may wait for nothing but its transaction, and may be run twice.
 * @typedef {object} Shelves
 * @property {boolean} lasting
 * @property {boolean} outlivesPage
 * @property {<Result>(mode: IDBTransactionMode, work: Work<Result>) => Promise<Result>} run
 */

/** IndexedDB, or where that is forbidden, the tab's own memory. */
export async function openStore() {
  const database = await openDatabase();
  return database ? new Store(database, new BroadcastChannel("yam.games")) : new Store(sessionMemory());
}

export class Store {
  #shelves;
  #channel;
  /** @type {Set<(news: News) => void>} */
  #listeners = new Set();

  /** @param {Shelves} shelves @param {BroadcastChannel} [channel] to the other tabs */
  constructor(shelves = new Memory(), channel) {
    this.#shelves = shelves;
    this.#channel = channel;
    /** Whether games outlive this tab. */
    this.lasting = shelves.lasting;
    /** Whether they outlive a reload, or a link followed. */
    this.outlivesPage = shelves.outlivesPage;
    channel?.addEventListener("message", ({ data }) => this.#listeners.forEach((listener) => listener(data)));
  }

  /** Every game, the latest first. Neither a correction nor a rematch moves one. */
  async summaries() {
    const all = await this.#dated(await this.#shelves.run("readonly", (open) => open.all("summaries")));
    return all.sort((one, other) => other.played_at - one.played_at || other.created_at - one.created_at);
  }

  /** Every game's id, even if the game can no longer be read. */
  ids() {
    return this.#shelves.run("readonly", (open) => open.keys("summaries"));
  }

  /** The unfinished games, starting with the last one played. The others are not read. */
  async underWay() {
    const playing = await this.#shelves.run("readonly", (open) => open.summariesWith("status", "playing"));
    const lastPlayed = (/** @type {DatedSummary} */ game) =>
      isAhead(game.updated_at, Date.now()) ? game.played_at : game.updated_at;
    return (await this.#dated(playing)).sort((one, other) => lastPlayed(other) - lastPlayed(one));
  }

  /** The games that a club would not take. */
  async refused() {
    return this.#dated(await this.#shelves.run("readonly", (open) => open.refused()));
  }

  /** @param {string} id @returns {Promise<DatedSummary | undefined>} */
  async summary(id) {
    const summary = await this.#shelves.run("readonly", (open) => open.get("summaries", id));
    return summary && (await this.#dated([summary]))[0];
  }

  /** Run work on the shelves, in full or not at all. @template Result @param {IDBTransactionMode} mode @param {Work<Result>} work */
  transact(mode, work) {
    return this.#shelves.run(mode, work);
  }

  /** @param {string} key a summary's `kit` @returns {Promise<Kit>} */
  async kit(key) {
    const text = await this.#shelves.run("readonly", (open) => open.get("kits", key));
    return parseStored(text);
  }

  /** Those of all its games, but for any that is damaged. @returns {Promise<Kit[]>} */
  async kits() {
    const texts = await this.#shelves.run("readonly", (open) => open.all("kits"));
    return texts.flatMap((text) => {
      try {
        return [parseStored(text)].filter((kit) => kit?.layout);
      } catch {
        return [];
      }
    });
  }

  /**
   * A game with its events after `afterSeq`, or null if there is no such game.
   * @param {string} id
   * @returns {Promise<Omit<WholeGame, "kit"> & {holds: Hold[]} | null>}
   */
  load(id, afterSeq = 0) {
    return this.#shelves.run("readonly", async (open) => {
      const [summary, secret, holds = {}] = await Promise.all([
        open.get("summaries", id),
        open.get("secrets", id),
        open.get("holds", id),
      ]);
      if (!summary) return null;
      if (!isReadable(summary) || !(summary.seq > 0)) throw new Refused("phone_game_damaged");
      const pages = await Promise.all(
        pageKeys(id, afterSeq, summary.seq).map((key) => open.get("events", key)),
      );
      const entries = pages.flatMap(parseStored).filter((entry) => !(entry?.seq <= afterSeq));
      const inOrder = entries.every((entry, place) => entry?.seq === afterSeq + place + 1);
      if (!inOrder || afterSeq + entries.length < summary.seq) throw new Refused("phone_game_damaged");
      return { summary, secret, entries, holds: Object.values(holds) };
    });
  }

  /** Store a new game. False if its id is taken. @param {WholeGame} game */
  async add(game) {
    const added = await this.#shelves.run("readwrite", (open) => addGame(open, game));
    if (added) this.#announceStored(game.summary);
    return added;
  }

  /**
   * Add a game from a backup, unless its id is taken or she deleted it.
   * @param {WholeGame} game @param {boolean} undelete
   */
  async bringBack(game, undelete) {
    const { origin } = game.summary;
    const outcome = await this.#shelves.run("readwrite", async (open) => {
      if (origin && undelete) open.delete("deleted", origin);
      else if (origin && (await open.has("deleted", origin)) && !(await open.has("summaries", game.summary.id)))
        return "deleted";
      return (await addGame(open, game)) ? "added" : "taken";
    });
    if (outcome === "added") this.#announceStored(game.summary);
    return outcome;
  }

  /** Put a whole game in the place of a damaged one, whose kit may be at fault. @param {WholeGame} game */
  async replace(game) {
    await this.#shelves.run("readwrite", async (open) => {
      open.put("kits", game.summary.kit, JSON.stringify(game.kit));
      putGame(open, game);
    });
    this.#announceStored(game.summary);
  }

  /**
   * Choose among the games of a seed, or make a new one, with no other tab coming between. Gives its id.
   * @param {string} seed @param {(tries: Summary[]) => string | WholeGame} decide
   */
  async findOrAdd(seed, decide) {
    const chosen = await this.#shelves.run("readwrite", async (open) => {
      const game = decide(await open.summariesWith("seed", seed));
      if (typeof game !== "string") await addGame(open, game);
      return game;
    });
    if (typeof chosen === "string") return chosen;
    this.#announceStored(chosen.summary);
    return chosen.summary.id;
  }

  /**
   * Add events to a game, and with them its rematch. False if the game is no longer at `expectedSeq`.
   * @param {number} expectedSeq @param {Summary} summary @param {Entry[]} entries
   * @param {WholeGame} [rematch]
   */
  async append(expectedSeq, summary, entries, rematch) {
    const { id } = summary;
    const stored = await this.#shelves.run("readwrite", async (open) => {
      const lastPage = open.get("events", pageKey(id, pageOf(expectedSeq + 1)));
      const [before, page = "[]"] = await Promise.all([open.get("summaries", id), lastPage]);
      if (before?.seq !== expectedSeq) return false;
      putEvents(open, id, [...parseStored(page), ...entries]);
      open.put("summaries", id, { ...before, ...summary, sent_seq: before.sent_seq });
      if (summary.status !== "playing") open.delete("holds", id);
      if (rematch) await addGame(open, rematch);
      return true;
    });
    if (stored) this.#announceStored(summary);
    if (stored && rematch) this.#announceStored(rematch.summary);
    return stored;
  }

  /** Keep a seat's latest hold. @param {string} id @param {Hold} hold */
  keepHold(id, hold) {
    return this.#shelves.run("readwrite", async (open) => {
      const [summary, holds] = await Promise.all([open.get("summaries", id), open.get("holds", id)]);
      if (summary?.status === "playing") open.put("holds", id, { ...holds, [hold.seat]: hold });
    });
  }

  /** Note that a club has the game up to this event. @param {string} id @param {number} seq */
  markSent(id, seq) {
    return this.#shelves.run("readwrite", async (open) => {
      const summary = await open.get("summaries", id);
      if (summary && seq > summary.sent_seq) open.put("summaries", id, { ...summary, sent_seq: seq, club_refusal: undefined });
    });
  }

  /** With no refusal, the game is due to be sent again. @param {string} id @param {Summary["club_refusal"]} [refusal] */
  markRefused(id, refusal) {
    return this.#shelves.run("readwrite", async (open) => {
      const summary = await open.get("summaries", id);
      if (summary) open.put("summaries", id, { ...summary, club_refusal: refusal });
    });
  }

  /** Its kit stays, since other games may share it, and so does the fact that it was deleted. @param {string} id */
  async delete(id) {
    await this.#shelves.run("readwrite", async (open) => {
      const summary = await open.get("summaries", id);
      for (const key of pageKeys(id, 0, summary?.seq ?? 0)) open.delete("events", key);
      for (const shelf of /** @type {const} */ (["summaries", "secrets", "holds"])) open.delete(shelf, id);
      if (summary?.origin) {
        open.put("deleted", summary.origin, { origin: summary.origin, at: Date.now() });
        open.delete("received", summary.origin);
      }
    });
    this.announce({ type: "deleted", id });
  }

  /** Hear of every change, from any tab. Returns how to stop. @param {(news: News) => void} listener */
  watch(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** @param {News} news @param {(news: News) => void} [sender] a listener that need not hear it */
  announce(news, sender) {
    this.#channel?.postMessage(news);
    // Later, so that a listener's fault cannot pass for a failure of the write.
    for (const listener of this.#listeners) if (listener !== sender) queueMicrotask(() => listener(news));
  }

  /** @param {Summary[]} summaries */
  async #dated(summaries) {
    const nowMs = Date.now();
    const readable = summaries.filter(isReadable);
    const unnoticed = readable.filter((summary) => isAhead(summary.created_at, nowMs) && !summary.noticed_at);
    const notice = async (/** @type {Transaction} */ open) => {
      for (const { id } of unnoticed) {
        const summary = await open.get("summaries", id);
        if (summary) open.put("summaries", id, { noticed_at: nowMs, ...summary });
      }
    };
    // A full phone must still show its games.
    if (unnoticed.length) await this.#shelves.run("readwrite", notice).catch(asRefusal);
    return readable.map((summary) => withDate(summary, nowMs));
  }

  /** @param {Summary} summary */
  #announceStored({ id, seq }) {
    this.announce({ type: "stored", id, seq });
  }
}
