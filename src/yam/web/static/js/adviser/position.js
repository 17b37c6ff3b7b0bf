/** The sheet and the dice being entered. They outlive the page, and each step can be undone. */

import { find } from "../shared/dom.js";
import { recall, remember } from "../shared/memory.js";

/** @typedef {{sheet: Record<string, number>, dice: number[], throw: number, sec: boolean}} Position */

export const DICE = 5;
export const NEW_TURN = { dice: [], throw: 1, sec: false };
const MOST_UNDONE = 30;
// Rules that were edited since get a fresh sheet.
const KEY = `adviser.${find("#adviser").dataset.fingerprint}`;

const saved = recall(KEY, { now: /** @type {Position} */ ({ sheet: {}, ...NEW_TURN }), before: /** @type {Position[]} */ ([]) });
export const changes = new EventTarget();

export const position = () => saved.now;
export const canUndo = () => saved.before.length > 0;

/** Change the dice being entered. @param {Partial<Position>} change */
export function adjust(change) {
  saved.now = { ...saved.now, ...change };
  remember(KEY, saved);
  changes.dispatchEvent(new Event("change"));
}

/** Make a change that Undo takes back. @param {Partial<Position>} change */
export function step(change) {
  saved.before = [...saved.before, saved.now].slice(-MOST_UNDONE);
  adjust(change);
}

export function undo() {
  adjust(saved.before.pop() ?? {});
}

/** End the turn. @param {string} box @param {number} points */
export function write(box, points) {
  step({ sheet: { ...saved.now.sheet, [box]: points }, ...NEW_TURN });
}
