/** The form's lists: a line says what is set, and opens on the fields that change it. */

import { button, element, icon, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { reshape } from "./fields.js";

/** The id of the one line that is open. */
let opened = "";

/** @param {string} id */
export function open(id) {
  opened = id;
  reshape();
  document.querySelector(`[data-line="${id}"]`)?.scrollIntoView({ block: "nearest" });
}

/**
 * @typedef {object} Line
 * @property {string} id
 * @property {() => string} title
 * @property {() => string} summary
 * @property {(Node | false)[]} fields
 * @property {Node | false} [shortcut] the field that is changed most, which shows even when the line is closed
 */

/** A closed line has its fields too, so that the form can find one that is wrong. @param {Line} line */
export function drawLine({ id, title, summary, fields, shortcut = false }) {
  const [heading, note, isOpen] = [element("b", {}, title()), element("small", {}, summary()), id === opened];
  const opener = button(
    { class: "opener", "aria-expanded": String(isOpen) },
    () => open(isOpen ? "" : id),
    heading,
    " ",
    note,
  );
  const panel = element("div", { class: "panel", hidden: !isOpen }, ...fields);
  const item = element("li", { "data-line": id }, opener, shortcut, panel);
  item.addEventListener("input", () => {
    setText(heading, title());
    setText(note, summary());
  });
  return item;
}

/**
 * The buttons that move an item, and take it off the sheet.
 * @template Item
 * @param {Item[]} items @param {Item} item @param {Item[] | null} without the items left once it is removed, or null if it must stay
 * @param {(items: Item[]) => void} store @param {[string, string]} ways the labels of moving it earlier, and later
 */
export function listTools(items, item, without, store, [earlier, later]) {
  const [place, others] = [items.indexOf(item), items.filter((other) => other !== item)];
  const moved = (/** @type {number} */ to) =>
    to in items ? [...others.slice(0, to), item, ...others.slice(to)] : null;
  /** @param {string} label @param {Item[] | null} changed @param {string} [symbol] */
  function tool(label, changed, symbol) {
    const attributes = {
      class: symbol ? "button" : "button danger",
      "aria-label": label,
      title: label,
      disabled: !changed?.length,
    };
    const apply = () => {
      store(changed ?? items);
      reshape();
    };
    return button(attributes, apply, symbol ? icon(symbol) : label);
  }
  const moves = [tool(earlier, moved(place - 1), "up"), tool(later, moved(place + 1), "down")];
  return element("div", { class: "tools" }, ...moves, without !== null && tool(_("Take off"), without));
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
