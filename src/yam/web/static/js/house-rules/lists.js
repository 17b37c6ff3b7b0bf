/** What the lists of columns and of rows share: moving, removing and adding items. */

import { button, element, find, findAll, icon } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";

/** Have the whole form drawn again, after its columns or rows changed. */
function reshape() {
  find("#rules").dispatchEvent(new Event("reshape"));
}

/**
 * @template Item
 * @param {HTMLElement} list @param {Item[]} items
 * @param {object} how
 * @param {(item: Item) => string} how.title
 * @param {(item: Item) => (Node | false)[]} how.details
 * @param {(item: Item) => Item[] | null} how.without the items left once it is removed, or null if it must stay
 * @param {(items: Item[]) => void} how.store
 */
export function showList(list, items, { title, details, without, store }) {
  /** @param {Item[]} changed @param {number} place @param {number} tool */
  function apply(changed, place, tool) {
    store(changed);
    reshape();
    // The focus follows the item, so that a keyboard can move it several places.
    const tools = findAll(".tools button", list.children[Math.min(place, changed.length - 1)]);
    [tools[tool], ...tools].find((candidate) => !candidate.matches(":disabled"))?.focus({ preventScroll: true });
  }

  /** @param {Item} item @param {number} place */
  function line(item, place) {
    const name = title(item);
    /** @param {number} to */
    const moved = (to) => {
      const others = items.filter((other) => other !== item);
      return to in items ? [...others.slice(0, to), item, ...others.slice(to)] : null;
    };
    /** @type {[string, string, Item[] | null, number][]} */
    const tools = [
      ["up", _("Move {name} up", { name }), moved(place - 1), place - 1],
      ["down", _("Move {name} down", { name }), moved(place + 1), place + 1],
      ["close", _("Take {name} off the sheet", { name }), without(item), place],
    ];
    const buttons = tools.map(([symbol, label, changed, to], tool) => {
      const attributes = { class: "button quiet", "aria-label": label, disabled: !changed?.length };
      return button(attributes, () => changed && apply(changed, to, tool), icon(symbol));
    });
    return element("li", {}, element("b", {}, name), element("div", { class: "tools" }, ...buttons), ...details(item));
  }

  list.replaceChildren(...items.map(line));
}

/** @param {HTMLSelectElement} menu @param {[string, () => void][]} choices each one's label, and what adds it */
export function showAdder(menu, choices) {
  const labels = [`+ ${menu.getAttribute("aria-label")}`, ...choices.map(([label]) => label)];
  menu.replaceChildren(...labels.map((label) => element("option", {}, label)));
  menu.hidden = !choices.length;
  menu.onchange = () => {
    choices[menu.selectedIndex - 1]?.[1]();
    reshape();
  };
}
