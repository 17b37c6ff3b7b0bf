/** Trial turns, on dice that are the same every time. */

import { FACES } from "../engine/rules/dice.js";
import { DICE } from "./multisets.js";

/** @import { Choice, Position, Sheet } from "./types.js" */

/** A die, from a linear congruential generator: its high bits are random enough for a trial.
 * @param {number} seed */
export function seededDice(seed) {
  return () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return FACES[Math.floor((seed / 2 ** 32) * FACES.length)];
  };
}

/** @param {Sheet} sheet @param {() => number} roll @param {(position: Position) => Choice} decide
 * @returns {Sheet} */
export function playTurn(sheet, roll, decide) {
  /** @type {number[]} */
  let kept = [];
  let promise = {};
  for (let throws = 1; ; throws++) {
    const dice = Array.from({ length: DICE }, (_, at) => kept[at] ?? roll());
    const position = { sheet, dice, throws, sec: !kept.length };
    let choice = decide({ ...position, ...promise });
    while ("announce" in choice)
      choice = decide({ ...position, ...(promise = { announced: choice.announce }) });
    if ("write" in choice) return { ...sheet, [choice.write]: choice.points };
    kept = choice.keep;
  }
}
