/** The solver, which is fetched only for a table with bots or hints. */

import { holdFor } from "../rules/dice.js";
import { Refused } from "../rules/errors.js";

/** @import { Position } from "../../solver/types.js" */
/** @import { Kit } from "../rules/ruleset.js" */
/** @import { Sheet } from "../rules/sheet.js" */
/** @import { Solitaire } from "../rules/solitaire.js" */

/** @typedef {{keep: number[]} | {write: string} | {announce: string}} Choice */

/**
 * @typedef {object} Thinker
 * @property {(position: Position, level: any, seed: number) => Promise<Choice>} choose
 * @property {() => Promise<unknown>} [warm]
 */

/** @typedef {(kit: any) => Thinker | Promise<Thinker>} ThinkerFor */

/** @param {Choice} choice @param {Solitaire} position */
export function commandFor(choice, { dice }) {
  if ("keep" in choice) return { do: "throw", hold: holdFor(dice, choice.keep) };
  return "write" in choice ? { do: "write", box: choice.write } : { do: "announce", box: choice.announce };
}

export class Thinking {
  #find;
  /** @type {Thinker | Promise<Thinker> | null} */
  #thinker = null;

  /** @param {ThinkerFor} thinkerFor @param {Kit} kit */
  constructor(thinkerFor, kit) {
    this.#find = () => thinkerFor(kit);
  }

  /** Get ready for the first question, which will say so if anything is wrong. */
  warm() {
    this.#ask(async (thinker) => thinker.warm?.()).catch(() => {});
  }

  /** @param {Solitaire} position @param {string} level @param {number} seed @param {Sheet[]} [rivals] */
  choose(position, level, seed, rivals = []) {
    const asked = { ...plain(position), rivals: rivals.map((sheet) => sheet.toObject()) };
    return this.#ask((thinker) => thinker.choose(asked, level, seed));
  }

  /** @template Answer @param {(thinker: Thinker) => Promise<Answer>} question */
  async #ask(question) {
    try {
      return await question(await (this.#thinker ??= this.#find()));
    } catch (error) {
      this.#thinker = null;
      const { code, details } = Object(error);
      if (code && details) throw new Refused(code, details);
      console.warn("The solver failed.", error);
      throw new Refused("thinker_failed");
    }
  }
}

/** @param {Solitaire} position @returns {Position} */
function plain({ sheet, dice, throws, sec, announced }) {
  return { sheet: sheet.toObject(), dice: [...dice], throws, sec, ...(announced && { announced }) };
}
