/** What a table does with nobody asking: end its countdown, skip the slow, and play its bots. */

import { digestOf } from "../table/fair.js";
import { active } from "../table/state.js";
import { commandFor } from "./thinking.js";

/** @import { Hold } from "../store.js" */
/** @import { Command } from "../table/verbs.js" */
/** @import { LiveGame } from "./game.js" */
/** @import { Thinking } from "./thinking.js" */

const BOT_RETRY_MS = 2000;
/** A page can freeze with no warning. While a clock runs it takes its own pulse, and a late beat tells. */
const PULSE_MS = 250;
const FROZEN_MS = 1000;

/** Every tab that shows the game runs these. The expected `seq` lets only one store each move. */
export class Timers {
  #live;
  #options;
  #cancelAlarm = () => {};
  /**
   * When the pulse was last taken, by both clocks, since the steady one may stop with the phone.
   * @type {number[] | null}
   */
  #pulse = null;
  #ringing = false;
  #stopped = false;
  /** @type {Set<number>} */
  #bots = new Set();

  /**
   * @param {LiveGame} live
   * @param {{thinking: Thinking, botPaceMs: number, onHold: (hold: Hold) => void,
   *   onFailure: (error: unknown) => void}} options
   */
  constructor(live, options) {
    this.#live = live;
    this.#options = options;
  }

  /** Set the alarm and wake the bots, for the game as it now is. */
  follow() {
    this.#setAlarm();
    for (const seat of active(this.#live.table))
      if (this.#isBotsTurn(seat) && !this.#bots.has(seat)) this.#playBot(seat);
  }

  stop() {
    this.#stopped = true;
    this.#setAlarm();
  }

  #dueAtMs() {
    const { clocks, table, clock } = this.#live;
    return this.#stopped || !clock.awake() ? null : (clocks.nextSkip(table)?.atMs ?? clocks.countdownAtMs);
  }

  #setAlarm() {
    const [{ clock }, dueAtMs] = [this.#live, this.#dueAtMs()];
    this.#cancelAlarm();
    if (this.#wasFrozen(dueAtMs !== null)) return this.#live.restartClocks();
    if (dueAtMs === null) return;
    this.#cancelAlarm = clock.after(Math.min(PULSE_MS, Math.max(0, dueAtMs - clock.steadyMs())), () =>
      this.#ring(),
    );
  }

  /** Take the pulse. @param {boolean} running whether a clock runs */
  #wasFrozen(running) {
    const [{ clock }, before] = [this.#live, this.#pulse];
    const now = [clock.steadyMs(), clock.wallMs()];
    this.#pulse = running ? now : null;
    return running && before !== null && now.some((ms, which) => ms - before[which] > FROZEN_MS);
  }

  async #ring() {
    const { clock } = this.#live;
    if (!this.#ringing && (this.#dueAtMs() ?? Infinity) <= clock.steadyMs()) {
      this.#ringing = true;
      try {
        await this.#live.transact(() => this.#overdue());
      } catch (error) {
        // Or the alarm would ring again at once.
        this.#live.restartClocks();
        this.#options.onFailure(error);
      }
      this.#ringing = false;
    }
    // While a ring is being stored, its end sets the alarm.
    if (!this.#ringing) this.#setAlarm();
  }

  /** Decided in the game's queue, so a command that came first always wins. */
  #overdue() {
    if (this.#wasFrozen(true)) this.#live.restartClocks();
    const { game, clocks, clock } = this.#live;
    if ((this.#dueAtMs() ?? Infinity) > clock.steadyMs()) return null;
    const skip = clocks.nextSkip(game.table);
    return skip ? game.timeOut(skip.seat, clock.wallMs()) : game.endCountdown(clock.wallMs());
  }

  /** @param {number} seat */
  #isBotsTurn(seat) {
    const { table, clock } = this.#live;
    return !this.#stopped && clock.awake() && table.seats[seat].bot !== null && active(table).includes(seat);
  }

  /** @param {number} seat */
  async #playBot(seat) {
    this.#bots.add(seat);
    while (this.#isBotsTurn(seat)) {
      try {
        await this.#moveBot(seat);
      } catch (error) {
        this.#options.onFailure(error);
        await this.#sleep(BOT_RETRY_MS);
      }
    }
    this.#bots.delete(seat);
  }

  /** @param {number} number */
  async #moveBot(number) {
    const [live, { thinking, onHold }] = [this.#live, this.#options];
    const botPaceMs = live.table.botPaceMs ?? this.#options.botPaceMs;
    const { position, step, bot } = live.table.seats[number];
    // The table may be paused meanwhile, or another tab may make the move.
    const unmoved = (seat = live.table.seats[number]) =>
      seat.step === step && seat.position.announced === position.announced;
    const wanted = () => this.#isBotsTurn(number) && unmoved();
    /** @type {Command} */
    const command = { do: "throw", seat: number, step };
    if (position.throws && bot) {
      // The bot is given the sheets and its dice alone, so it cannot see the dice to come.
      const seed = new DataView(digestOf(`${live.id} ${number}`).buffer).getUint32(0);
      const others = live.table.seats.filter((seat, other) => other !== number && !seat.left);
      const thought = thinking.choose(
        position,
        bot,
        seed,
        others.map((seat) => seat.position.sheet),
      );
      const [choice] = await Promise.all([thought, this.#sleep(botPaceMs / 2)]);
      if (!wanted()) return;
      Object.assign(command, commandFor(choice, position));
      if (command.hold) onHold({ type: "hold", seat: number, step, hold: command.hold });
    }
    await this.#sleep(botPaceMs / 2);
    await live.transact(() => (wanted() ? live.game.play(command, live.clock.wallMs()) : null));
  }

  /** @param {number} ms @returns {Promise<void>} */
  #sleep(ms) {
    return new Promise((resolve) => this.#live.clock.after(ms, resolve));
  }
}
