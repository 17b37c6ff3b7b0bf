/** The sheet and the dice being entered. They outlive the page, and each step can be undone. */

import { recall, remember } from "../shared/memory.js";

/** @typedef {{sheet: Record<string, number>, dice: number[], throw: number, sec: boolean}} Position */

export const DICE = 5;
export const NEW_TURN = { dice: [], throw: 1, sec: false };
const MOST_UNDONE = 30;

let key = "";
let saved = {
  now: /** @type {Position} */ ({ sheet: {}, ...NEW_TURN }),
  before: /** @type {Position[]} */ ([]),
};
export const changes = new EventTarget();

export const position = () => saved.now;
export const canUndo = () => saved.before.length > 0;

/** Rules that were edited since get a fresh sheet. @param {string} fingerprint */
export function recallPosition(fingerprint) {
  key = `adviser.${fingerprint}`;
  saved = recall(key, saved);
}

/** Change the dice being entered. @param {Partial<Position>} change */
export function adjust(change) {
  saved.now = { ...saved.now, ...change };
  remember(key, saved);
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
