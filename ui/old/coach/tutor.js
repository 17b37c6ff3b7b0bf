/** The tutor: it takes a hint at each throw, keeps it to itself, and speaks only before a blunder. */

import { button, element, find } from "../shared/dom.js";
import { _, number, percent } from "../shared/i18n.js";
import { describe, describeReason, isSameMove } from "../shared/options.js";
import { toast } from "../shared/toast.js";
import { closeDialogs, prompt } from "../table/dialogs.js";
import { hintFor } from "../table/hint.js";

/** @import { Advice, Option } from "../shared/options.js" */
/** @import { Seat } from "../table/state.js" */
/** @import { Table } from "../table/table.js" */

const BLUNDER_POINTS = 4;
const BLUNDER_CHANCE = 0.1;
/** A tutor that is still thinking lets the move through, and says so. */
const PATIENCE_MS = 4000;

/** What a move would cost, if that is worth stopping her for. @param {Option} played @param {Option} best */
function warning(played, best) {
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
  #thinking = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** Asked once a position, as soon as the dice fall. @param {Seat} asker */
  advice(asker) {
    // An announcement may have gone in since, and leaves the step as it was.
    const seat = this.table.seatOf(asker.player) ?? asker;
    const key = `${seat.player} ${seat.step} ${seat.announced}`;
    if (this.#latest?.key !== key)
      this.#latest = { key, advice: hintFor(this.table, seat).catch(() => null) };
    return this.#latest.advice;
  }

  /** Whether a command may go ahead. Those that come while the tutor thinks are dropped.
   * @param {string} action @param {Seat} seat @param {{box?: string, hold?: number[]}} more */
  async allows(action, seat, { box = "", hold = [] }) {
    const keep = hold.map((at) => seat.dice[at]);
    const move = { throw: { keep }, write: { write: box }, announce: { announce: box } }[action];
    if (!move || this.#thinking) return !move;
    this.#thinking = true;
    /** @type {Promise<null>} */
    const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
    const { options = [] } = (await Promise.race([this.advice(seat), tooLate])) ?? {};
    const played = options.find((option) => isSameMove(option, move));
    if (!options.length) toast(_("The tutor could not check this move."));
    const cost = played && warning(played, options[0]);
    const allowed = !cost || (await this.#stop(played, cost));
    this.#thinking = false;
    return allowed;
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
          element("small", {}, describeReason(kit, played, false)),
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
      /** It may have been open on something else, whose closing is told late. @type {HTMLDialogElement} */
      const dialog = find("#prompt");
      dialog.onclose = () => dialog.open || resolve(false);
    });
  }
}
