/** Dice to look at, and what a tap on one holds. */

import { element } from "./dom.js";

/** A finger that lands this soon was on its way before she could see what the last tap held. */
const REACTION_MS = 300;

/** @param {number} face */
export function die(face) {
  return element("span", { class: "die", "data-face": face });
}

/** A line of dice, which a screen reader reads as their faces. @param {number[]} faces */
export function dice(faces) {
  return element("span", { class: "dice", role: "img", "aria-label": faces.join(" ") }, ...faces.map(die));
}

/**
 * A tap holds every die of a face, and releases one alone. benchmarks/holds.py compares the other ways.
 * @param {(position: number, along: number[]) => void} toggle releases a die, or holds it along with others
 */
export function tapsOnDice(toggle) {
  let latest = { along: /** @type {number[]} */ ([]), at: 0 };
  /** @param {number[]} faces @param {number[]} held @param {number} position @param {number} at */
  return (faces, held, position, at) => {
    // She is tapping her three sixes one by one, and wants them all.
    if (latest.along.includes(position) && at - latest.at < REACTION_MS) return void (latest.at = at);
    const free = [...faces.keys()].filter((other) => !held.includes(other));
    const twins = free.filter((other) => other !== position && faces[other] === faces[position]);
    latest = { along: free.includes(position) ? twins : [], at };
    toggle(position, latest.along);
  };
}
