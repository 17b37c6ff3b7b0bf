/** What this device knows of the game: its state, its own seats, and what it is looking at. */

import { _ } from "../shared/i18n.js";
import { Kit } from "../shared/kit.js";
import { recallGame, rememberGame } from "../shared/memory.js";
import { showRefusal, toast } from "../shared/toast.js";

/** @import { GameEvent, Seat, State } from "./state.js" */
/** @import { Transport } from "./transport.js" */

/**
 * @typedef {object} Signals
 * @property {undefined} ready the game is known, and is about to be shown for the first time
 * @property {undefined} change anything that is shown may have changed
 * @property {GameEvent} event it happened since the last state
 * @property {Seat} hold this device has held or released one of her dice
 * @property {Seat} turn one of this device's seats has just got the turn
 * @property {{seat: number, target: number, charm: string}} charm
 * @property {string} gone there is no such game, in words
 * @property {boolean} link whether the socket is up
 */

/** A move made this soon after the one before, and before its answer, is a slip that needs no remark. */
const PATIENCE_MS = 400;
const QUICK_ANSWER_MS = 80;

export class Table {
  /** The latest state. Nothing is signalled before there is one, and a kit. */
  state = /** @type {State} */ (/** @type {unknown} */ (null));
  /** When the state came, on `performance.now()`. */
  receivedAt = 0;
  kit = /** @type {Kit} */ (/** @type {unknown} */ (null));
  ready = false;
  /** The player whose last write is being moved. @type {string | null} */
  moving = null;
  /** The box whose write is on its way to the server. @type {{player: string, box: string} | null} */
  writing = null;

  /** This device's players; null until the game has said. @type {string[] | null} */
  #players = null;
  /** What this device may do. @type {{table: string[], seats: Record<string, string[] | undefined>}} */
  #may = { table: [], seats: {} };
  /** The player whose tab was tapped. @type {string | null} */
  #chosen = null;
  /** The last of this device's players to have had the turn. @type {string | null} */
  #lastUp = null;
  /** @type {string[]} */
  #up = [];
  /** @type {Record<string, {step: number, hold: number[]}>} */
  #holds;
  /** The players with a move that the server has not answered. @type {Map<string, number>} */
  #awaited = new Map();
  #playedAt = 0;
  #signals = new EventTarget();

  /** @param {Transport} link */
  constructor(link) {
    this.link = link;
    // A game on this phone stores its holds itself.
    this.#holds = (link.server && recallGame(link.id).holds) || {};
  }

  open() {
    this.link.open((message) => this.#hear(message));
  }

  /** @template {keyof Signals} Name @param {Name} name @param {(detail: Signals[Name]) => void} listener */
  on(name, listener) {
    this.#signals.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  changed() {
    if (!this.state || !this.kit || !this.#players) return;
    if (!this.ready) this.#signal("ready", undefined);
    this.ready = true;
    const up = this.mine.filter((seat) => this.isActive(seat));
    const fresh = up.find((seat) => !this.#up.includes(seat.player));
    this.#up = up.map((seat) => seat.player);
    if (fresh && !this.moving) this.#chosen = null;
    if (!Object.keys(this.seatOf(this.moving)?.movable ?? {}).length) this.moving = null;
    this.#lastUp = this.onTurn?.player ?? this.#lastUp;
    this.#signal("change", undefined);
    if (fresh) this.#signal("turn", fresh);
  }

  get realDice() {
    return this.state.settings.dice === "real";
  }

  /** This device's seats. */
  get mine() {
    return this.state.seats.filter((seat) => this.owns(seat));
  }

  /** The seat that this device should be playing now. */
  get onTurn() {
    const up = this.mine.filter((seat) => this.isActive(seat));
    return (
      up.find((seat) => seat.player === this.#chosen) ??
      up.find((seat) => seat.player === this.#lastUp) ??
      up.at(0)
    );
  }

  /** The seat whose sheet a small screen shows. */
  get viewed() {
    const { seats, active } = this.state;
    const unfinished = this.mine.filter((seat) => !seat.finished && !seat.left);
    const own = unfinished.find((seat) => seat.player === this.#lastUp) ?? unfinished.at(0);
    return (
      this.seatOf(this.moving) ?? this.seatOf(this.#chosen) ?? this.onTurn ?? own ?? seats[active[0] ?? 0]
    );
  }

  /** The seat whose dice and clock are shown. */
  get thrower() {
    const { seats, active } = this.state;
    return this.onTurn ?? (this.isActive(this.viewed) || !active.length ? this.viewed : seats[active[0]]);
  }

  /** @param {Seat} seat */
  owns(seat) {
    return Boolean(this.#players?.includes(seat.player));
  }

  /** Whether this device may do this now, for a seat or for the table. @param {string} verb @param {Seat} [seat] */
  may(verb, seat) {
    return Boolean((seat ? this.#may.seats[seat.player] : this.#may.table)?.includes(verb));
  }

  /** @param {Seat} seat */
  isActive(seat) {
    return this.state.active.includes(this.numberOf(seat));
  }

  /** Whether a seat is shown as having the turn. In a race all have it, so only one is. @param {Seat} seat */
  isUp(seat) {
    return this.isActive(seat) && seat === this.thrower;
  }

  /** @param {Pick<Seat, "player">} seat */
  numberOf({ player }) {
    return this.state.seats.findIndex((seat) => seat.player === player);
  }

  /** @param {string | null | undefined} player */
  seatOf(player) {
    return this.state.seats.find((seat) => seat.player === player);
  }

  /** Look at a sheet, or with null go back to following the game. @param {Seat | null} seat */
  view(seat) {
    this.#chosen = seat?.player ?? null;
    this.moving = null;
    this.changed();
  }

  /** The positions of the dice that are held. @param {Seat} seat */
  held(seat) {
    const latest = this.#holds[seat.player];
    return latest?.step === seat.step ? latest.hold : seat.hold;
  }

  /**
   * Hold dice at once; the others are told, and nobody waits for them.
   * @param {Seat} seat
   * @param {number[]} hold
   */
  hold(seat, hold) {
    this.#holds[seat.player] = { step: seat.step, hold: [...hold].sort() };
    this.#shareHold(seat);
    this.changed();
    this.#signal("hold", seat);
    if (this.link.server) rememberGame(this.link.id, { holds: this.#holds });
  }

  /** Whether a move of this seat is on its way to the server. @param {Seat} seat */
  awaits(seat) {
    return this.#awaited.get(seat.player) === seat.step;
  }

  /**
   * Send a command, and show its refusal if there is one.
   * @param {string} action
   * @param {Seat | null} [seat]
   * @param {object} [more]
   * @returns {Promise<boolean>} whether it was done
   */
  async send(action, seat = null, more = {}) {
    const about = seat && { seat: this.numberOf(seat), player: seat.player, step: seat.step };
    const refusal = await this.link.command({ do: action, ...about, ...more });
    if (refusal) showRefusal(refusal);
    return !refusal;
  }

  /**
   * Send a command that changes a seat's dice or sheet.
   * @param {string} action
   * @param {Seat} seat
   * @param {{box?: string, points?: number, hold?: number[]}} [more]
   */
  async play(action, seat, more = {}) {
    if (this.awaits(seat)) {
      if (performance.now() - this.#playedAt > PATIENCE_MS)
        toast(_("Wait: the last move has not reached the server yet."), "error");
      return;
    }
    this.#playedAt = performance.now();
    this.#awaited.set(seat.player, seat.step);
    this.writing = more.box ? { player: seat.player, box: more.box } : null;
    const answer = this.send(action, seat, more);
    this.#lastUp = this.owns(seat) ? seat.player : this.#lastUp;
    if (this.#chosen || this.moving) this.view(null);
    // A quick answer needs no sign of waiting, and drawing one would only delay it.
    const slow = setTimeout(() => this.changed(), QUICK_ANSWER_MS);
    await answer;
    clearTimeout(slow);
    // After a success the seat has a new step, and its state has already been shown.
    if (this.#awaited.get(seat.player) === seat.step) this.#awaited.delete(seat.player);
    if (this.seatOf(seat.player)?.step === seat.step) this.changed();
  }

  /** @param {Seat} seat */
  #shareHold(seat) {
    this.link.tell({ type: "hold", seat: this.numberOf(seat), step: seat.step, hold: this.held(seat) });
  }

  /** @template {keyof Signals} Name @param {Name} name @param {Signals[Name]} detail */
  #signal(name, detail) {
    this.#signals.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** @param {any} message */
  #hear(message) {
    switch (message.type) {
      case "state":
        return this.#receive(message.state);
      case "kit":
        this.kit = new Kit(message.kit);
        return this.changed();
      case "you":
        this.#players = message.players;
        this.#may = message.may;
        // A server that has restarted has forgotten the holds.
        for (const seat of this.state && this.link.server ? this.mine : [])
          if (this.#holds[seat.player]?.step === seat.step) this.#shareHold(seat);
        return this.changed();
      case "hold": {
        const seat = this.state.seats[message.seat];
        // After a lost link, this device's own holds are newer than the server's.
        const known = this.#holds[seat.player]?.step === message.step && (!this.#players || this.owns(seat));
        if (known && this.link.server) return;
        this.#holds[seat.player] = { step: message.step, hold: message.hold };
        return this.changed();
      }
      case "charm":
        return this.#signal("charm", message);
      case "link":
        return this.#signal("link", message.up);
      case "gone":
        return this.#signal("gone", message.reason);
      case "error":
        // A token that holds nothing is told so by `you`, and its device simply watches.
        if (message.error.code !== "bad_token") toast(message.error.message, "error");
    }
  }

  /** @param {State} state */
  #receive(state) {
    const seen = this.state?.seq ?? state.seq;
    if (state.seq < seen) return;
    this.state = state;
    this.receivedAt = performance.now();
    this.changed();
    if (this.ready) for (const event of state.recent) if (event.seq > seen) this.#signal("event", event);
  }
}
