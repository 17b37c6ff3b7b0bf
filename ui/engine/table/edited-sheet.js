/** Changing a sheet of real dice. A sheet only counts its extra Yams, but a correction needs their boxes. */

import { Refused } from "../rules/errors.js";
import { extraAtStake } from "../rules/joker.js";
import { pinned } from "../rules/order.js";
import { Solitaire } from "../rules/solitaire.js";

/** @import { Sheet } from "../rules/sheet.js" */
/** @import { Seat } from "./state.js" */

/** A sheet of real dice while it is being changed. Only the outcome, `changes`, need be consistent. */
export class EditedSheet {
  /** @param {Sheet} plain with no extra Yam counted @param {string[]} extraBoxes */
  constructor(plain, extraBoxes) {
    this.plain = plain;
    this.extraBoxes = extraBoxes;
  }

  /** @param {Seat} seat */
  static of({ position, extraBoxes }) {
    return new EditedSheet(position.sheet.withExtraYams(0), extraBoxes);
  }

  /** What the seat becomes. */
  get changes() {
    const { plain, extraBoxes } = this;
    if (extraBoxes.length && !extraAtStake(plain)) throw new Refused("extra_needs_yam");
    const box = extraBoxes.find((name) => !plain.rules.box(name).row.extra.includes(plain.get(name)));
    if (box) throw new Refused("not_five_alike", { box, points: plain.get(box) });
    return { position: new Solitaire(plain.withExtraYams(extraBoxes.length)), extraBoxes };
  }

  /** @param {string} box @param {number} points @param {boolean} [extra] */
  write(box, points, extra) {
    return this.#then(this.plain.write(box, points), box, extra);
  }

  /** @param {string} box @param {number} points @param {boolean} [extra] */
  correct(box, points, extra) {
    return this.#then(this.plain.correct(box, points), box, extra);
  }

  /** @param {string} box */
  erase(box) {
    const later = pinned(this.plain).get(box);
    if (later) throw new Refused("box_pinned", { box, first: later });
    return this.#then(this.plain.erase(box), box);
  }

  /** @param {Sheet} plain @param {string} box */
  #then(plain, box, extra = false) {
    const others = this.extraBoxes.filter((other) => other !== box);
    return new EditedSheet(plain, extra ? [...others, box] : others);
  }
}
