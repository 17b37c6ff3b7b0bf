/** The advice: each option with its cost. Tapping one plays it. */

import { button, element, find } from "../shared/dom.js";
import { _, ngettext, number } from "../shared/i18n.js";
import { describe, describeReason, methodNote, methodOf, price } from "../shared/options.js";
import { position, step, write } from "./position.js";

/** @import { Kit } from "../shared/kit.js" */
/** @import { Advice, Option } from "../shared/options.js" */

const SHOWN = 4;

/** @param {Option} option */
function play(option) {
  if ("write" in option) write(option.write, option.points);
  else if ("announce" in option) step({ announced: option.announce });
  else step({ dice: option.keep, throw: position().throw + 1, sec: !option.keep.length });
  find("#entry").scrollIntoView({ block: "nearest" });
  find("#faces button").focus({ preventScroll: true });
}

/** @param {Kit} kit @param {Option} option @param {Option} best */
function line(kit, option, best) {
  const cost = price(option, best) || (option === best ? _("Best") : number(0));
  const why = element("small", {}, describeReason(kit, option, option === best));
  const parts = [
    element("span", {}, ...describe(kit, option), " ", why),
    element("b", { class: "cost" }, cost),
  ];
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
  const { options, exact, approximate } = advice;
  const [best] = options;
  // The best of each kind is always in view, however far apart.
  const leaders = ["keep", "write", "announce"].map((kind) => options.find((option) => kind in option));
  const first = options.filter((option, rank) => rank < SHOWN || leaders.includes(option));
  const others = options.filter((option) => !first.includes(option));
  find("#best").replaceChildren(...first.map((option) => line(kit, option, best)));
  find("#more ol").replaceChildren(...others.map((option) => line(kit, option, best)));
  find("#more summary").textContent = ngettext("{n} other choice", "{n} other choices", others.length);
  find("#more").hidden = !others.length;
  find("#more").removeAttribute("open");
  find("#method").textContent = exact ? _("Exact") : approximate ? _("Approximate") : _("Estimate");
  const total = number(best.expected, 1);
  const notes = [
    best.chance === undefined
      ? _("Expected final total: {total}. Beside each other choice is what it costs.", { total })
      : _("Beside each choice is your chance of finishing on {target} or more.", {
          target: position().target ?? "",
        }),
    methodNote(methodOf(advice)),
  ];
  find("#note").textContent = notes.join(" ");
}
