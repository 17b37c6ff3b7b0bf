/** The advice: each option with its cost. Tapping one plays it. */

import { button, element, find } from "../shared/dom.js";
import { _, ngettext, number } from "../shared/i18n.js";
import { describe, methodNote } from "../shared/options.js";
import { position, step, write } from "./position.js";

/** @import { Kit } from "../shared/kit.js" */
/** @import { Advice, Keep, Write } from "../shared/options.js" */

const SHOWN = 4;

/** @param {Keep | Write} option */
function play(option) {
  if ("write" in option) write(option.write, option.points);
  else step({ dice: option.keep, throw: position().throw + 1, sec: !option.keep.length });
  find("#entry").scrollIntoView({ block: "nearest" });
  find("#faces button").focus({ preventScroll: true });
}

/** @param {Kit} kit @param {Keep | Write} option @param {Keep | Write} best */
function line(kit, option, best) {
  const cost = option === best ? _("Best") : number(option.expected - best.expected, 1);
  const parts = [element("span", {}, ...describe(kit, option)), element("b", { class: "cost" }, cost)];
  return element(
    "li",
    {},
    button({ class: option === best ? "button primary" : "button" }, () => play(option), ...parts),
  );
}

/** @param {Kit} kit @param {Advice | null} advice */
export function showOptions(kit, advice) {
  find("#advice").hidden = !advice;
  if (!advice) return;
  const { options, exact, approximate, method } = advice;
  const [best] = options;
  // The best hold and the best box are always in view, however far apart.
  const leaders = [options.find((option) => "keep" in option), options.find((option) => "write" in option)];
  const first = options.filter((option, rank) => rank < SHOWN || leaders.includes(option));
  const others = options.filter((option) => !first.includes(option));
  find("#best").replaceChildren(...first.map((option) => line(kit, option, best)));
  find("#more ol").replaceChildren(...others.map((option) => line(kit, option, best)));
  find("#more summary").textContent = ngettext("{n} other choice", "{n} other choices", others.length);
  find("#more").hidden = !others.length;
  find("#more").removeAttribute("open");
  find("#method").textContent = exact ? _("Exact") : approximate ? _("Approximate") : _("Estimate");
  const total = number(best.expected, 1);
  find("#note").textContent =
    `${_("Expected final total: {total}. Beside each other choice is what it costs.", { total })} ${methodNote(method)}`;
}
