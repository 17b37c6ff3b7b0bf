/** Deadlines. They live in memory on a monotonic time that the caller supplies, never in events. */

import { allowanceMs } from "./settings.js";
import { active, isOver } from "./state.js";

/** @import { Table } from "./state.js" */

const COUNTDOWN_MS = 2700;
const LAG_ALLOWANCE_MS = 1000;

/** The running clocks of one table. `new Clocks().following(table, now)` arms them all in full. */
export class Clocks {
  /** By seat, in order. @type {Map<number, {startedSeq: number, atMs: number}>} */
  deadlines = new Map();
  /** @type {number | null} */
  countdownAtMs = null;
  armed = false;

  /** The clocks once the table has become `table`. @param {Table} table @param {number} nowMs */
  following(table, nowMs) {
    const [clocks, allowance] = [new Clocks(), allowanceMs(table.settings)];
    for (const number of active(table)) {
      const [{ clockSeq, bot, keptMs }, running] = [table.seats[number], this.deadlines.get(number)];
      if (running?.startedSeq === clockSeq) clocks.deadlines.set(number, running);
      else if (allowance && !bot)
        clocks.deadlines.set(number, {
          startedSeq: clockSeq,
          atMs: nowMs + ((this.armed && keptMs) || allowance),
        });
    }
    if (table.countingDown && !isOver(table))
      clocks.countdownAtMs = this.countdownAtMs ?? nowMs + COUNTDOWN_MS;
    clocks.armed = true;
    return clocks;
  }

  /** @param {number | undefined} seat @param {number} nowMs */
  leftMs(seat, nowMs) {
    const deadline = seat !== undefined && this.deadlines.get(seat);
    return deadline ? Math.max(0, deadline.atMs - nowMs) : null;
  }

  /** When the next seat is skipped, and which. With real dice the clock only rings. @param {Table} table */
  nextSkip(table) {
    if (table.settings.dice === "real" || !this.deadlines.size) return null;
    const skips = Array.from(this.deadlines, ([seat, { atMs }]) => ({ seat, atMs: atMs + LAG_ALLOWANCE_MS }));
    return skips.reduce((first, other) => (other.atMs < first.atMs ? other : first));
  }
}
