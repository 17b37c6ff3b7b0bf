/** The tutor: it takes a hint at each throw, keeps it to itself, and speaks only before a blunder. */

import { button, element, find } from "../shared/dom.js";
import { _, number, percent } from "../shared/i18n.js";
import { describe, describeReason, isSameMove } from "../shared/options.js";
import { closeDialogs, prompt } from "../table/dialogs.js";

/** @import { Advice, Move, Option } from "../shared/options.js" */
/** @import { Seat } from "../table/state.js" */
/** @import { Table } from "../table/table.js" */

const BLUNDER_POINTS = 4;
const BLUNDER_CHANCE = 0.1;
/** A tutor that is still thinking lets the move through, and the game goes on. */
const PATIENCE_MS = 4000;

/** What a move would cost, if that is worth stopping her for. @param {Option} played @param {Option} best */
export function warning(played, best) {
  const [cost, chance, most] = [best.expected - played.expected, played.chance ?? 0, best.chance ?? 0];
  if (most - chance >= BLUNDER_CHANCE)
    return _("Your chance of winning would fall from {best} to {chance}.", {
      best: percent(most),
      chance: percent(chance),
    });
  return cost >= BLUNDER_POINTS ? _("On average, that would cost you {n} points.", { n: number(cost) }) : "";
}

export class Tutor {
  /** @type {{key: string, advice: Promise<Advice | null>} | undefined} */
  #latest;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** Asked once a position, as soon as the dice fall. @param {Seat} seat */
  advice(seat) {
    const key = `${seat.player} ${seat.step}`;
    if (this.#latest?.key !== key)
      this.#latest = { key, advice: this.table.link.hint(this.table.numberOf(seat)).catch(() => null) };
    return this.#latest.advice;
  }

  /** Whether the move may go ahead. @param {Seat} seat @param {Move} move @returns {Promise<boolean>} */
  async allows(seat, move) {
    /** @type {Promise<null>} */
    const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
    const { options = [] } = (await Promise.race([this.advice(seat), tooLate])) ?? {};
    const played = options.find((option) => isSameMove(option, move));
    const cost = played && warning(played, options[0]);
    return cost ? this.#stop(played, cost) : true;
  }

  /** @param {Option} played @param {string} cost @returns {Promise<boolean>} */
  #stop(played, cost) {
    const { kit } = this.table;
    return new Promise((resolve) => {
      const answer = (/** @type {() => void} */ action) => () => {
        action();
        closeDialogs();
      };
      const think = button({ id: "think", class: "button primary" }, closeDialogs, _("Think again"));
      prompt(
        _("Are you sure?"),
        element(
          "p",
          { class: "doubted" },
          element("b", {}, ...describe(kit, played)),
          " ",
          element("small", {}, describeReason(kit, played)),
        ),
        element("p", {}, cost),
        think,
        element(
          "div",
          { class: "links" },
          button(
            { id: "show-me" },
            answer(() => find("#hint").click()),
            _("Show me"),
          ),
          button(
            { id: "insist" },
            answer(() => resolve(true)),
            _("Play it anyway"),
          ),
        ),
      );
      think.focus();
      find("#prompt").addEventListener("close", () => resolve(false), { once: true });
    });
  }
}
