/** One game in memory. Changes queue up, and each is stored before the page hears of it. */

import { localZone } from "../dates.js";
import { Refused, asRefusal } from "../rules/errors.js";
import { RuleSet } from "../rules/ruleset.js";
import { Clocks } from "../table/clock.js";
import { Game } from "../table/game.js";
import { replay } from "../table/replay.js";
import { stateOf } from "../table/view.js";
import { nextId, summaryOf, wholeGame } from "./stored.js";

/** @import { Kit } from "../rules/ruleset.js" */
/** @import { Store } from "../store.js" */
/** @import { Clock } from "./times.js" */

/** Each lost race means that another tab moved the game on, so this many in a row is no accident. */
const MOST_ATTEMPTS = 20;

export class LiveGame {
  /** None runs until `restartClocks`, nor while the page sleeps. */
  clocks = new Clocks();
  onChange = () => {};
  onGone = () => {};
  #store;
  #kitKey;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {string} id @param {Kit} kit @param {string} kitKey @param {Game} game @param {Store} store
   * @param {Clock} clock
   */
  constructor(id, kit, kitKey, game, store, clock) {
    this.id = id;
    this.kit = kit;
    /** With no entries, so that those of a game derived from it are the new ones. */
    this.game = game;
    this.clock = clock;
    this.#kitKey = kitKey;
    this.#store = store;
  }

  /**
   * The game and its seats' latest holds, or null.
   * @param {string} id @param {Store} store @param {Clock} clock
   */
  static async load(id, store, clock) {
    const stored = await store.load(id);
    if (!stored) return null;
    const { summary, secret, entries, holds } = stored;
    const kit = await store.kit(summary.kit);
    const game = new Game(replay(new RuleSet(kit), entries), secret);
    return { live: new LiveGame(id, kit, summary.kit, game, store, clock), holds };
  }

  get table() {
    return this.game.table;
  }

  state() {
    const { id, table } = this;
    return stateOf(table, this.clocks, this.clock.steadyMs(), { id, next: nextId(id, table) });
  }

  /**
   * Decide on the game as it is, store the change, then tell the page. Memory can be behind the store, never
   * ahead of it. So a decision that loses a race is made again, and a refusal stands only once the store has
   * confirmed that the game has not moved on.
   * @param {() => Game | null} decide
   */
  transact(decide) {
    return this.#inTurn(async () => {
      for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) if (await this.#attempt(decide)) return;
      throw new Refused("stale_step");
    });
  }

  /** Take in what other tabs have stored, unless it is known to end at an event that is here. */
  catchUp(seq = Infinity) {
    return this.#inTurn(async () => seq > this.table.seq && this.#reload());
  }

  /** Give everyone a full clock, or none if the page sleeps. */
  restartClocks() {
    this.clocks = new Clocks();
    if (this.clock.awake()) this.clocks = this.clocks.following(this.table, this.clock.steadyMs());
    this.onChange();
  }

  /** @template Result @param {() => Promise<Result>} job */
  #inTurn(job) {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** @param {() => Game | null} decide */
  async #attempt(decide) {
    let game;
    try {
      game = decide();
    } catch (error) {
      const refusal = asRefusal(error);
      if (await this.#reload()) return false;
      throw refusal;
    }
    if (!game) return true;
    const stored = await this.#append(game);
    if (stored) this.#become(game);
    else await this.#reload();
    return stored;
  }

  /** A rematch is stored with the event that asks for it, or not at all. @param {Game} game */
  async #append(game) {
    const summary = summaryOf(this.id, this.#kitKey, game.table);
    const next = game.entries.some(({ type }) => type === "rematch") && summary.next;
    const rematch = next
      ? wholeGame(next, this.kit, this.#kitKey, game.nextGame(game.table.atMs, localZone()))
      : undefined;
    try {
      return await this.#store.append(this.table.seq, summary, game.entries, rematch);
    } catch (error) {
      // Nobody loses a turn because her move could not be stored.
      if (this.table.settings.clock_s) this.restartClocks();
      throw error;
    }
  }

  async #reload() {
    const { rules, seq } = this.table;
    const stored = await this.#store.load(this.id, seq);
    // A shorter game of this id was deleted, then restored from an old backup.
    if (!stored || stored.summary.seq < seq) {
      this.onGone();
      throw new Refused("game_not_found");
    }
    if (stored.entries.length)
      this.#become(new Game(replay(rules, stored.entries, this.table), stored.secret));
    return stored.entries.length > 0;
  }

  /** @param {Game} game */
  #become({ table, secret }) {
    this.game = new Game(table, secret);
    if (this.clocks.armed) this.clocks = this.clocks.following(table, this.clock.steadyMs());
    this.onChange();
  }
}
