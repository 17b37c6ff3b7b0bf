/** What happens once, and so has no place in the table's state: it is told to whoever listens. */

import type { Move } from "./pending.ts";
import type { Charm, GameEvent, Seat } from "./state.ts";

interface Details {
  /** It happened since the last state. */
  event: GameEvent;
  /** This device has held or released one of her dice. */
  hold: Seat;
  /** A move that was shown as pending is withdrawn. */
  refused: Move;
  /** One of this device's seats has just got the turn. */
  turn: Seat;
  charm: Charm;
}

type Listeners = { [Name in keyof Details]: Set<(detail: Details[Name]) => unknown> };

export class Happenings {
  #listeners: Listeners = {
    event: new Set(),
    hold: new Set(),
    refused: new Set(),
    turn: new Set(),
    charm: new Set(),
  };

  /** Returns how to stop listening. */
  on<Name extends keyof Details>(name: Name, listener: (detail: Details[Name]) => unknown) {
    this.#listeners[name].add(listener);
    return () => void this.#listeners[name].delete(listener);
  }

  /** A listener's fault is reported, and cannot pass for a failure of the move. */
  protected tell<Name extends keyof Details>(name: Name, detail: Details[Name]) {
    for (const listener of this.#listeners[name]) {
      try {
        listener(detail);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
