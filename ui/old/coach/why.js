/** A hint at length: the best options, why, and the way to the adviser. */

import { element } from "../shared/dom.js";
import { _, number } from "../shared/i18n.js";
import { describe, describeReason, methodNote, methodOf, price } from "../shared/options.js";
import { prompt } from "../table/dialogs.js";
import { adviserLink, positionAt } from "./positions.js";

/** @import { Kit } from "../shared/kit.js" */
/** @import { Advice } from "../shared/options.js" */
/** @import { Seat } from "../table/state.js" */

const SHOWN = 3;

/** @param {Kit} kit @param {Seat} seat @param {Advice} advice */
export function showWhy(kit, seat, advice) {
  const [best] = advice.options;
  const lines = advice.options
    .slice(0, SHOWN)
    .map((option) =>
      element(
        "li",
        {},
        element("span", {}, ...describe(kit, option)),
        element("b", {}, price(option, best) || _("Best")),
        element("small", {}, describeReason(kit, option, option === best)),
      ),
    );
  const total = _("Expected final total: {total}. Beside each other choice is what it costs.", {
    total: number(best.expected, 1),
  });
  const note = best.chance === undefined ? total : _("Beside each choice is your chance of winning.");
  prompt(
    _("Hint"),
    element("ol", { class: "plain reasons" }, ...lines),
    element("small", {}, `${note} ${methodNote(methodOf(advice))}`),
    adviserLink(kit, positionAt(seat)),
  );
}
