/** What the scripts of this folder share. */

import { readFileSync } from "node:fs";

import { RuleSet } from "../../ui/engine/rules/ruleset.js";
import { Sheet } from "../../ui/engine/rules/sheet.js";
import { Solitaire } from "../../ui/engine/rules/solitaire.js";

export const WALL_START_MS = 1_700_000_000_000;

/** What Python sent. */
export const given = () => JSON.parse(readFileSync(0, "utf8"));

/** Let every promise that can settle do so. */
export const settle = () => new Promise(setImmediate);

/** Time that moves only when told to, for one tab or several. */
export class FakeTime {
  now = 1;
  #timers = new Set();

  /** A tab's clock. */
  clock() {
    const listeners = new Set();
    let awake = true;
    return {
      wallMs: () => WALL_START_MS + this.now,
      steadyMs: () => this.now,
      after: (ms, ring) => {
        const timer = { at: this.now + Math.ceil(ms), ring };
        this.#timers.add(timer);
        return () => this.#timers.delete(timer);
      },
      awake: () => awake,
      onSleepOrWake: (listener) => listeners.add(listener) && (() => listeners.delete(listener)),
      setAwake(value) {
        awake = value;
        for (const listener of listeners) listener();
      },
    };
  }

  get idle() {
    return !this.#timers.size;
  }

  /** Timers that are due together ring together, as they would in two tabs. */
  async pass(ms) {
    const end = this.now + ms;
    for (;;) {
      await settle();
      const next = Math.min(...Array.from(this.#timers, ({ at }) => at));
      if (next > end) break;
      this.now = Math.max(this.now, next);
      for (const timer of [...this.#timers])
        if (timer.at <= this.now && this.#timers.delete(timer)) timer.ring();
    }
    this.now = end;
  }
}

/** Seeded chance: a Weyl sequence, mixed. */
export class Chance {
  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x632be5ab);
  }

  below(count) {
    let bits = (this.state = (this.state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) % count;
  }

  oneIn(count) {
    return this.below(count) === 0;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  some(items) {
    return items.filter(() => this.oneIn(2));
  }
}

/** Make the engine's secrets and ids follow from a seed. */
export function seedCrypto(seed) {
  const chance = new Chance(-seed - 2);
  crypto.getRandomValues = (bytes) => bytes.map(() => chance.below(256));
}

/** A command that the shown state allows this seat. */
export function legalMove(state, number, chance) {
  const seat = state.seats[number];
  const about = { seat: number, step: seat.step, player: seat.player };
  if (seat.choices) {
    const box = chance.pick(seat.next_boxes);
    return { do: "write", ...about, box, points: chance.pick(seat.choices[box]) };
  }
  if (seat.announceable.length && chance.oneIn(2))
    return { do: "announce", ...about, box: chance.pick(seat.announceable) };
  if (seat.throws && (!seat.can_throw || chance.oneIn(2)))
    return { do: "write", ...about, box: chance.pick(Object.keys(seat.legal)) };
  return { do: "throw", ...about, hold: seat.can_hold ? chance.some([3, 0, 4, 1, 2]).slice(0, 4) : [] };
}

/** A thinker that plays any legal move. */
export function carelessThinker(kit, chance) {
  const rules = new RuleSet(kit);
  return {
    async choose({ sheet, dice, throws, sec, announced }) {
      const { announceable, canHold, legal } = new Solitaire(
        Sheet.of(rules, sheet),
        dice,
        throws,
        sec,
        announced,
      );
      if (announceable.length && chance.oneIn(3)) return { announce: chance.pick(announceable) };
      if (canHold && chance.oneIn(3)) return { keep: chance.some(dice).slice(0, 4) };
      return { write: chance.pick(Object.keys(legal)) };
    },
  };
}
