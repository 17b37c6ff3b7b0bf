/** The list of names on the home page. */

import { button, element, find, findAll, icon, setAttributes } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";

const list = find("#names");
const adder = find("#add-player");
const { seats, longestName } = find("#new-game").dataset;

/** @returns {HTMLInputElement[]} */
const fields = () => findAll("input", list);

function relabel() {
  fields().forEach((field, index) => {
    const label = _("Player {n}", { n: index + 1 });
    setAttributes(field, { "aria-label": label, placeholder: index ? label : _("Your first name") });
  });
  adder.toggleAttribute("disabled", fields().length >= Number(seats));
}

/** @param {string} name */
function add(name) {
  const field = element("input", {
    value: name,
    maxlength: longestName,
    autocomplete: "off",
    autocapitalize: "words",
  });
  const remove = () => {
    line.remove();
    list.dispatchEvent(new Event("input", { bubbles: true }));
    relabel();
    adder.focus();
  };
  // Enter goes on to the next name; on an empty line it starts the game.
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !field.value.trim() || fields().indexOf(field) + 1 === Number(seats)) return;
    event.preventDefault();
    (fields().at(fields().indexOf(field) + 1) ?? add("")).focus();
  });
  const line = element(
    "li",
    {},
    field,
    button({ class: "button quiet", "aria-label": _("Remove") }, remove, icon("close")),
  );
  list.append(line);
  relabel();
  return field;
}

/** @param {string[]} names */
export function showNames(names) {
  for (const name of names.length ? names : [""]) add(name);
  adder.addEventListener("click", () => add("").focus());
}

export function typedNames() {
  return fields()
    .map((field) => field.value.trim())
    .filter(Boolean);
}

export function focusFirstName() {
  fields()[0].focus();
}
