/** The sheet and the dice being entered. They outlive the page, all tabs share them, and each step can be undone. */

import { signal } from "@preact/signals";
import type { Position } from "../../lib/coach/moves.ts";
import type { Layout } from "../../lib/kit.ts";
import { recall, remember } from "../../lib/memory.ts";

export interface Entered extends Position {
  target?: number | null;
}

interface Saved {
  now: Entered;
  before: Entered[];
}

export const NEW_TURN = { dice: [], throw: 1, sec: false, announced: null };
const MOST_UNDONE = 100;

export class Notebook {
  #saved = signal<Saved>({ now: { sheet: {}, ...NEW_TURN }, before: [] });
  #keys: string[] = [];

  /** Her own sheet. It is kept by name, for rules that are edited, and by fingerprint, for those that are renamed. */
  static ofRules({ name, fingerprint }: Layout) {
    const notebook = new Notebook();
    notebook.#keys = [`adviser.named.${name}`, `adviser.${fingerprint}`];
    notebook.catchUp();
    return notebook;
  }

  /** A position from elsewhere, which is never stored over her own sheet. */
  static ofPosition(position: Position) {
    const notebook = new Notebook();
    notebook.#saved.value = { now: position, before: [] };
    return notebook;
  }

  get now() {
    return this.#saved.value.now;
  }

  get canUndo() {
    return this.#saved.value.before.length > 0;
  }

  /** Take in what another tab has entered. */
  catchUp() {
    const stored = this.#keys.map((key) => recall<Saved | null>(key, null)).find(Boolean);
    if (stored && JSON.stringify(stored) !== JSON.stringify(this.#saved.peek())) this.#saved.value = stored;
  }

  /** Make a change that Undo takes back. */
  change(change: Partial<Entered>) {
    const { now, before } = this.#saved.peek();
    this.#keep({ now: { ...now, ...change }, before: [...before, now].slice(-MOST_UNDONE) });
  }

  undo() {
    const { before } = this.#saved.peek();
    if (before.length) this.#keep({ now: before[before.length - 1], before: before.slice(0, -1) });
  }

  /** End the turn. */
  write(box: string, points: number, isExtraYam: boolean) {
    const { sheet } = this.now;
    const extra = isExtraYam && { extra_yams: (sheet.extra_yams ?? 0) + 1 };
    this.change({ sheet: { ...sheet, [box]: points, ...extra }, ...NEW_TURN });
  }

  /** Fill a box from paper. The dice stay, but an announcement of that box is over. */
  copy(box: string, points: number) {
    const { sheet, announced } = this.now;
    this.change({ sheet: { ...sheet, [box]: points }, announced: announced === box ? null : announced });
  }

  erase(box: string) {
    const { [box]: _erased, ...sheet } = this.now.sheet;
    this.change({ sheet });
  }

  #keep(saved: Saved) {
    this.#saved.value = saved;
    for (const key of this.#keys) remember(key, saved);
  }
}
