/** Celebrations. They lie on a layer that taps go through. */

import { die } from "../shared/dice.js";
import { element, find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { feel } from "./feedback.js";

/** @import { Table } from "./table.js" */

const EFFECT_MS = 1600;
const CONFETTI = 18;

/**
 * Show something for a moment.
 * @param {HTMLElement} effect
 * @param {Record<string, number>} [place] its CSS variables
 */
export function flash(effect, place = {}) {
  for (const [name, value] of Object.entries(place)) effect.style.setProperty(`--${name}`, String(value));
  find("#effects").append(effect);
  setTimeout(() => effect.remove(), EFFECT_MS);
}

/** @param {string} words @param {number} [face] */
export function celebrate(words, face) {
  feel("fanfare");
  if (words) flash(element("p", { class: "cheer" }, words));
  for (let index = 0; index < CONFETTI; index++) {
    const piece = element("span", { class: "confetti" }, index % 2 ? die(face ?? 1 + (index % 6)) : "♛");
    flash(piece, { x: (index + Math.random()) / CONFETTI, lag: Math.random() });
  }
}

/** @param {Table} table */
export function mountCelebrations(table) {
  table.on("event", ({ type, dice, box, points }) => {
    const { kit } = table;
    if (type === "throw" && kit.layout.rows.some((row) => row.yam && kit.score(row, dice)))
      celebrate(_("Yam!"), dice[0]);
    if (type === "write" && table.realDice && kit.row(box).yam && points) celebrate(_("Yam!"));
  });
}
