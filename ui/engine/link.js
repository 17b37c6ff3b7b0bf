/** The table's link to a game on this device: the socket's messages, with no server. */

import { LiveGame } from "./live/game.js";
import { CHARM, HOLD, read, readCommand } from "./live/messages.js";
import { nextId } from "./live/stored.js";
import { Thinking } from "./live/thinking.js";
import { Timers } from "./live/timers.js";
import { PAGE_CLOCK } from "./live/times.js";
import { Refused, asRefusal } from "./rules/errors.js";
import { recordJson, recordOf } from "./table/record.js";
import { isRematched, seatAt } from "./table/state.js";
import { authorize, may } from "./table/verbs.js";

/** @import { ThinkerFor } from "./live/thinking.js" */
/** @import { Clock } from "./live/times.js" */
/** @import { Solitaire } from "./rules/solitaire.js" */
/** @import { Hold, News, Store } from "./store.js" */

/** As `yam serve --bot-pace`. */
const BOT_PACE_MS = 700;

export class LocalLink {
  #id;
  #options;
  /** @type {(message: any) => void} */
  #onMessage = () => {};
  /** Settles once the first messages are out. @type {Promise<void> | null} */
  #opening = null;
  /**
   * Null until the game is loaded, and once it is gone or closed.
   * @type {{live: LiveGame, thinking: Thinking} | null}
   */
  #opened = null;
  #closed = false;
  /** @type {(() => void)[]} */
  #cleanups = [];
  #toldSeats = "";
  /** Each seat's latest hold, and the position that it is about. @type {Map<number, [Hold, Solitaire]>} */
  #holds = new Map();
  /** The failure that the page knows of, and the `seq` that it holds up. */
  #toldFailure = "";

  /**
   * @param {string} id
   * @param {{store: Store, thinkerFor: ThinkerFor, clock?: Clock, botPaceMs?: number}} options
   */
  constructor(id, { store, thinkerFor, clock = PAGE_CLOCK, botPaceMs = BOT_PACE_MS }) {
    this.#id = id;
    this.#options = { store, thinkerFor, clock, botPaceMs };
  }

  /** @param {(message: any) => void} onMessage */
  open(onMessage) {
    this.#onMessage = onMessage;
    return (this.#opening ??= this.#load().catch((error) => this.#fail(error)));
  }

  close() {
    this.#closed = true;
    this.#opened = null;
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
  }

  /**
   * Resolves once the command is stored and its state shown.
   * @param {object} body
   * @returns {Promise<{code: string, details: Record<string, unknown>} | null>}
   */
  async command(body) {
    try {
      const command = readCommand(body);
      const { live } = await this.#ready();
      const next = command.do === "rematch" && nextId(this.#id, live.table);
      const deleted = next && !(await this.#options.store.summary(next));
      await live.transact(() => {
        const { clocks, clock } = live;
        let { game } = live;
        authorize(game.table, command);
        if (command.do === "rematch" && isRematched(game.table)) {
          // Two tabs asked at once, and both get what they asked for.
          if (!deleted || next !== nextId(this.#id, game.table)) return null;
          game = game.after({ type: "rematch_deleted" }, clock.wallMs());
        }
        return game.play(command, clock.wallMs(), clocks.leftMs(command.seat, clock.steadyMs()));
      });
      return null;
    } catch (error) {
      return asRefusal(error).toJSON();
    }
  }

  /** Pass a hold or a charm to the other tabs. @param {any} body */
  tell(body) {
    const [{ store }, table] = [this.#options, this.#opened?.live.table];
    if (!table || !["hold", "charm"].includes(body.type)) return;
    try {
      const message = { type: body.type, ...read(body, body.type === "hold" ? HOLD : CHARM) };
      authorize(table, { do: "play", seat: message.seat });
      const { step } = table.seats[message.seat];
      if (message.type === "charm") seatAt(table, message.target);
      if (message.type === "hold") {
        message.step ??= step;
        if (message.step < step) return;
        this.#keep(message);
      }
      store.announce({ type: "relay", id: this.#id, message }, this.#hear);
    } catch (error) {
      this.#send({ type: "error", error: asRefusal(error).toJSON() });
    }
  }

  /** The record as JSON. The secret is in it only once the game is over. */
  async record() {
    const { live } = await this.#ready();
    const stored = await this.#options.store.load(this.#id);
    if (!stored) throw new Refused("game_not_found");
    const { summary, secret, entries } = stored;
    return recordJson(
      recordOf(live.kit, summary.seats, summary.status === "playing" ? null : secret, entries),
    );
  }

  async #ready() {
    await this.#opening;
    if (!this.#opened) throw new Refused("game_not_found");
    return this.#opened;
  }

  async #load() {
    const { store, clock, thinkerFor, botPaceMs } = this.#options;
    const loaded = await LiveGame.load(this.#id, store, clock);
    if (!loaded || this.#closed) return this.#gone();
    const { live, holds } = loaded;
    const thinking = new Thinking(thinkerFor, live.kit);
    const timers = new Timers(live, {
      thinking,
      botPaceMs,
      onHold: (hold) => this.#send(hold),
      onFailure: (error) => this.#fail(error),
    });
    this.#opened = { live, thinking };
    this.#cleanups.push(
      store.watch(this.#hear),
      clock.onSleepOrWake(() => this.#wake(live)),
      () => timers.stop(),
    );
    live.onGone = () => this.#gone();
    live.onChange = () => {
      timers.follow();
      if (this.#toldSeats) this.#tellSeats(live);
      this.#send({ type: "state", state: live.state() });
      this.#carryHolds(live);
    };
    // The socket's order: a state and its holds, and only then the answer to `hello`.
    this.#send({ type: "kit", kit: live.kit });
    this.#wake(live);
    for (const hold of holds) if (hold.step === live.table.seats[hold.seat].step) this.#send(hold);
    this.#tellSeats(live);
    const { status, settings, seats } = live.table;
    if (status === "playing" && (settings.hints || seats.some((seat) => seat.bot))) thinking.warm();
  }

  /** The page has come into sight, or gone out of it. It may have missed news. @param {LiveGame} live */
  #wake(live) {
    live.restartClocks();
    if (!live.clock.awake()) return;
    // This tab shows a full clock, so no other may skip on an older one.
    if (live.table.settings.clock_s)
      this.#options.store.announce({ type: "clocks", id: this.#id }, this.#hear);
    live.catchUp().catch((error) => this.#fail(error));
  }

  /** @param {News} news */
  #hear = ({ type, id, seq = 0, message }) => {
    const live = this.#opened?.live;
    if (!live || id !== this.#id) return;
    if (type === "deleted") this.#gone();
    else if (type === "clocks") live.restartClocks();
    else if (type === "relay") this.#send(message);
    else if (type === "stored") live.catchUp(seq).catch((error) => this.#fail(error));
  };

  /** @param {Hold} hold */
  #keep(hold) {
    this.#note(hold);
    // A hold is no move: if it cannot be kept, the throw that follows will say why.
    this.#options.store.keepHold(this.#id, hold).catch(asRefusal);
  }

  /** @param {Hold} hold */
  #note(hold) {
    const seat = this.#opened?.live.table.seats[hold.seat];
    if (seat?.step === hold.step && seat.position.throws) this.#holds.set(hold.seat, [hold, seat.position]);
  }

  /** A skip that passes is a new step with the same dice, which stay held. @param {LiveGame} live */
  #carryHolds({ table }) {
    for (const [hold, held] of this.#holds.values()) {
      const { step, position } = table.seats[hold.seat];
      if (position.dice !== held.dice || step === hold.step) continue;
      this.#keep({ ...hold, step });
      this.#send({ ...hold, step });
    }
  }

  /** @param {LiveGame} live */
  #tellSeats({ table }) {
    const seats = [...table.seats.keys()].filter((number) => !table.seats[number].bot);
    const you = {
      type: "you",
      seats,
      players: seats.map((number) => table.seats[number].player),
      host: true,
      may: may(table),
    };
    const text = JSON.stringify(you);
    if (text === this.#toldSeats) return;
    this.#toldSeats = text;
    this.#send(you);
  }

  /** Timers try again and again, but the page is told once. @param {unknown} error */
  #fail(error) {
    const refusal = asRefusal(error);
    const failure = `${refusal.code} ${this.#opened?.live.table.seq}`;
    if (failure !== this.#toldFailure) this.#send({ type: "error", error: refusal.toJSON() });
    this.#toldFailure = failure;
  }

  #gone() {
    this.#send({ type: "gone" });
    this.close();
  }

  /**
   * A message shares its parts with the game, so the page must not change it. In return, a sheet that has not
   * changed is the same object as in the last state.
   * @param {any} message
   */
  #send(message) {
    if (message.type === "hold") this.#note(message);
    if (!this.#closed) this.#onMessage(message);
  }
}
