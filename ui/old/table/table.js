/** What this device knows of the game: its state, its own seats, and what it is looking at. */

import { _ } from "../shared/i18n.js";
import { Kit } from "../shared/kit.js";
import { recallGame, rememberGame } from "../shared/memory.js";
import { showRefusal, toast } from "../shared/toast.js";
import { expectedActive, keepQueued, leftQueued } from "./pending.js";

/** @import { Move } from "./pending.js" */
/** @import { GameEvent, Seat, State } from "./state.js" */
/** @import { Transport } from "./transport.js" */

/**
 * @typedef {object} Signals
 * @property {undefined} ready the game is known, and is about to be shown for the first time
 * @property {undefined} change anything that is shown may have changed
 * @property {GameEvent} event it happened since the last state
 * @property {Seat} hold this device has held or released one of her dice
 * @property {Move} refused a move that was shown as pending is withdrawn
 * @property {Seat} turn one of this device's seats has just got the turn
 * @property {{seat: number, target: number, charm: string}} charm
 * @property {string} gone why there is no game to show
 * @property {boolean} link the socket has come up, or gone down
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
  /** The player who is moving an entry. @type {string | null} */
  moving = null;
  /** The box whose entry is being moved. */
  origin = "";
  /** The moves that have no answer yet, oldest first. @type {Move[]} */
  pending = [];
  /** Asked whether a move may go ahead. @type {((action: string, seat: Seat, more: object) => Promise<boolean>) | null} */
  tutor = null;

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
  /** The seats that have the turn, once the pending moves are in. @type {number[]} */
  #active = [];
  #signals = new EventTarget();

  /** @param {Transport} link */
  constructor(link) {
    this.link = link;
    // A game on this phone stores its holds itself.
    this.#holds = (link.server && recallGame(link.id).holds) || {};
    if (link.server) this.on("ready", () => queueMicrotask(() => this.#sendLeftEntries()));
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
    this.#active = expectedActive(this.pending, this.state, this.kit.layout.boxes.length);
    if (!this.ready) this.#signal("ready", undefined);
    this.ready = true;
    const up = this.mine.filter((seat) => this.isActive(seat));
    const fresh = up.find((seat) => !this.#up.includes(seat.player));
    this.#up = up.map((seat) => seat.player);
    if (fresh && !this.moving) this.#chosen = null;
    const mover = this.seatOf(this.moving);
    if (!mover || !(this.realDice ? this.may("play", mover) : Object.keys(mover.movable).length))
      this.moving = null;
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
    const present = unfinished.filter((seat) => !seat.away);
    const own = present.find((seat) => seat.player === this.#lastUp) ?? present.at(0) ?? unfinished.at(0);
    return (
      this.seatOf(this.moving) ?? this.seatOf(this.#chosen) ?? this.onTurn ?? own ?? seats[active[0] ?? 0]
    );
  }

  /** The seat whose dice and clock are shown. */
  get thrower() {
    const [{ seats }, active] = [this.state, this.#active];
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
    return this.#active.includes(this.numberOf(seat));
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

  /** Start choosing where an entry should go. @param {Seat} seat @param {string} origin */
  startMove(seat, origin) {
    [this.moving, this.origin] = [seat.player, origin];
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
    return this.pending.some(({ player, step }) => player === seat.player && step === seat.step);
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
   * Send a command that changes a seat's dice or sheet. What it does to the sheet shows at once, as pending.
   * @param {string} action
   * @param {Seat} seat
   * @param {{box?: string, points?: number, hold?: number[], origin?: string, extra_yam?: boolean}} [more]
   * @param {Partial<Move>} [shown] what the command does not say itself
   */
  async play(action, seat, more = {}, shown = {}) {
    if (this.tutor && seat.throws && !(await this.tutor(action, seat, more))) return;
    // Entries for real dice need no answer to go on, so each quotes the step that the one before will leave.
    const queues = this.realDice && Boolean(more.box);
    const before = queues ? this.pending.filter(({ player }) => player === seat.player).at(-1) : undefined;
    const step = Math.max(seat.step, (before?.step ?? -1) + 1);
    const move = {
      action,
      player: seat.player,
      step,
      at: performance.now(),
      ...more,
      ...shown,
      queued: queues ? more : undefined,
    };
    if (!queues && this.awaits(seat)) {
      if (move.at - this.pending[0].at > PATIENCE_MS)
        toast(_("One moment: your last move is still on its way."), "error");
      return;
    }
    this.pending.push(move);
    const kept = queues && this.link.server;
    if (kept) keepQueued(this.link.id, this.pending);
    const answer = this.send(action, seat, { ...more, step });
    this.#lastUp = this.owns(seat) ? seat.player : this.#lastUp;
    if (more.box || this.#chosen || this.moving) this.view(null);
    // A quick answer needs no sign of waiting, and drawing one would only delay it.
    const slow = setTimeout(() => this.changed(), QUICK_ANSWER_MS);
    const done = await answer;
    clearTimeout(slow);
    this.pending = this.pending.filter((other) => other !== move);
    if (kept) keepQueued(this.link.id, this.pending);
    // After a success the seat has a new step, and its state has already been shown.
    if (this.realDice || !done || this.seatOf(seat.player)?.step === seat.step) this.changed();
    if (!done) this.#signal("refused", move);
  }

  #sendLeftEntries() {
    for (const { move, seat } of leftQueued(this.link.id, this.mine)) {
      const { box, points, emptied } = move;
      this.play(move.action, seat, move.queued, { box, points, emptied });
    }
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
