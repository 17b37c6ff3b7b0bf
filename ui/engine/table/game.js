/** A game: turns commands into events. Pure, since the time and the dice secret are arguments. */

import { Refused } from "../rules/errors.js";
import { playerName } from "./checks.js";
import { rotated, standings } from "./evening.js";
import { commitmentTo, newSecret, randomHex } from "./fair.js";
import { skipFor, throwFor } from "./playing.js";
import { apply, openTable } from "./replay.js";
import { readSettings } from "./settings.js";
import { MAX_EVENTS, active } from "./state.js";
import { checkFresh, eventFor } from "./verbs.js";

/** @import { RuleSet } from "../rules/ruleset.js" */
/** @import { Entry, Event, Standing } from "./events.js" */
/** @import { Settings } from "./settings.js" */
/** @import { Table } from "./state.js" */
/** @import { Command } from "./verbs.js" */

// A game that has used up its events can still be played to the end, or stopped.
const ENDINGS = ["abandon", "rematch"];
const PLAYING_OUT = [
  "throw",
  "write",
  "skip",
  "start",
  "go",
  "back",
  "resume",
  "leave",
  "announce",
  ...ENDINGS,
];

/** A table, its dice secret and the events not yet stored. Each method returns the game that follows. */
export class Game {
  /** @param {Table} table @param {string | null} secret null with real dice @param {Entry[]} entries */
  constructor(table, secret, entries = []) {
    this.table = table;
    this.secret = secret;
    this.entries = entries;
  }

  /**
   * A game with nobody seated.
   * @param {RuleSet} rules @param {Settings} settings @param {number} at
   * @param {string | null} zone the players' time zone @param {Standing[]} earlier
   */
  static open(rules, settings, at, zone = null, round = 1, earlier = []) {
    const secret = settings.dice === "app" ? newSecret() : null;
    const commitment = secret && commitmentTo(secret);
    const made = { settings, commitment, round, standings: earlier, ...(zone && { zone }) };
    const entry = { seq: 1, at, type: "create", ...made };
    return new Game(openTable(rules, entry), secret, [entry]);
  }

  /**
   * A challenge under way. Its seed stands for the secret.
   * @param {RuleSet} rules
   * @param {{seed: string, name: string, retry: boolean, auto_throw?: boolean, zone?: string}} terms
   * @param {number} at @param {string} [player]
   */
  static challenge(rules, { seed, name, retry, auto_throw = false, zone }, at, player) {
    const made = { settings: readSettings({ auto_throw }), commitment: commitmentTo(seed), round: 1 };
    const entry = { seq: 1, at, type: "create", ...made, standings: [], seed, retry, ...(zone && { zone }) };
    return new Game(openTable(rules, entry), seed, [entry]).join({ name, player }, at).start(at);
  }

  /** @param {{name: unknown, player?: string, bot?: string | null}} who @param {number} at */
  join({ name, player = randomHex(6), bot }, at) {
    return this.after({ type: "join", player, name: playerName(name), host: !bot, ...(bot && { bot }) }, at);
  }

  /** @param {number} at */
  start(at) {
    return this.after({ type: "start" }, at);
  }

  /** @param {Command} command @param {number} at @param {number | null} leftMs what the seat's clock shows */
  play(command, at, leftMs = null) {
    checkFresh(this.table, command);
    const context = { table: this.table, secret: this.secret ?? "", leftMs };
    const salted = command.do === "throw" && command.salt !== undefined;
    const game = salted ? this.#with(eventFor({ ...command, do: "salt" }, context), at) : this;
    return game.after(eventFor(command, { ...context, table: game.table }), at);
  }

  /** @param {number} at */
  endCountdown(at) {
    return this.after({ type: "go" }, at);
  }

  /** Skip a seat whose clock has run out. @param {number} seat @param {number} at */
  timeOut(seat, at) {
    return this.after(skipFor(this.table, seat), at);
  }

  /**
   * The rematch, under way. People who had left come back, since they are still beside this phone.
   * @param {number} at @param {string | null} zone
   */
  nextGame(at, zone = this.table.zone) {
    const { table } = this;
    const round = table.round + Number(table.status === "finished");
    let game = Game.open(table.rules, table.settings, at, zone, round, standings(table));
    for (const seat of rotated(table)) if (!seat.bot || !seat.left) game = game.join(seat, at);
    if (table.botPaceMs !== null) game = game.after({ type: "pace", pace_ms: table.botPaceMs }, at);
    return game.start(at);
  }

  /**
   * The game after an event, and the automatic throws that it brings.
   * @param {Event} event @param {number} at @returns {Game}
   */
  after(event, at) {
    let game = this.#with(event, at);
    if (!game.table.settings.auto_throw || this.secret === null) return game;
    for (const number of active(game.table)) {
      const { position, hasThrown, salt } = game.table.seats[number];
      // Her very first throw waits for her share of the randomness.
      if (!position.throws && (hasThrown || salt))
        game = game.#with(throwFor(game.table, this.secret, number, []), at);
    }
    return game;
  }

  /** @param {Event} event @param {number} at @returns {Game} */
  #with(event, at) {
    const { seq } = this.table;
    const allowed = seq >= 2 * MAX_EVENTS - ENDINGS.length ? ENDINGS : PLAYING_OUT;
    if (seq >= MAX_EVENTS && !allowed.includes(event.type))
      throw new Refused("too_many_events", { most: MAX_EVENTS });
    const entry = { seq: seq + 1, at, ...event };
    return new Game(apply(this.table, entry), this.secret, [...this.entries, entry]);
  }
}
