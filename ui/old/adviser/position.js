/** The sheet and the dice being entered. They outlive the page, all tabs share them, and each step can be undone. */

import { recall, remember } from "../shared/memory.js";

/** @typedef {{sheet: Record<string, number>, dice: number[], throw: number, sec: boolean, announced?: string | null, target?: number | null}} Position */

export const DICE = 5;
export const NEW_TURN = { dice: [], throw: 1, sec: false, announced: null };
const MOST_UNDONE = 100;

/** By name, for rules that are edited, and by fingerprint, for those that are renamed. @type {string[]} */
let keys = [];
let saved = {
  now: /** @type {Position} */ ({ sheet: {}, ...NEW_TURN }),
  before: /** @type {Position[]} */ ([]),
};
export const changes = new EventTarget();

/** Whether writing the dice in hand adds an extra Yam. Whoever judges the position says so. */
export const inHand = { extraYam: false };

export const position = () => saved.now;
export const canUndo = () => saved.before.length > 0;

/** @param {import("../shared/kit.js").Layout} layout */
export function recallPosition({ name, fingerprint }) {
  keys = [`adviser.named.${name}`, `adviser.${fingerprint}`];
  const catchUp = () => {
    saved = recall(keys[0], recall(keys[1], saved));
    changes.dispatchEvent(new Event("change"));
  };
  addEventListener("storage", ({ key }) => key?.endsWith(keys[0]) && catchUp());
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  catchUp();
}

/** Work on a position from elsewhere. With no keys, nothing is stored over her own sheet. @param {Position} lent */
export const borrow = (lent) => keep(lent);

/** @param {Partial<Position>} change */
function keep(change) {
  saved.now = { ...saved.now, ...change };
  for (const key of keys) remember(key, saved);
  changes.dispatchEvent(new Event("change"));
}

/** Make a change that Undo takes back. @param {Partial<Position>} change */
export function step(change) {
  saved.before = [...saved.before, saved.now].slice(-MOST_UNDONE);
  keep(change);
}

export function undo() {
  keep(saved.before.pop() ?? {});
}

/** End the turn. @param {string} box @param {number} points */
export function write(box, points) {
  const { sheet } = saved.now;
  const extra = inHand.extraYam && { extra_yams: (sheet.extra_yams ?? 0) + 1 };
  step({ sheet: { ...sheet, [box]: points, ...extra }, ...NEW_TURN });
}

/** Fill a box from paper. If it was announced, that turn is over. @param {string} box @param {number} points */
export function copy(box, points) {
  const { sheet, announced } = saved.now;
  step({ sheet: { ...sheet, [box]: points }, announced: announced === box ? null : announced });
}
