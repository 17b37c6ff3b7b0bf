/** Dice to look at. */

import { element } from "./dom.js";

/** @param {number} face */
export function die(face) {
  return element("span", { class: "die", "data-face": face });
}

/** A line of dice, which a screen reader reads as their faces. @param {number[]} faces */
export function dice(faces) {
  return element("span", { class: "dice", role: "img", "aria-label": faces.join(" ") }, ...faces.map(die));
}
