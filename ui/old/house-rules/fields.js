/** Fields that write straight into the draft. */

import { button, element, find, icon } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { labelOf, limits } from "./draft.js";

/** @import { Column, Row } from "./draft.js" */

/** Have the whole form drawn again, after a change that adds or removes fields. */
export function reshape() {
  find("#rules").dispatchEvent(new Event("reshape"));
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  control.setAttribute("aria-label", label);
  return element("label", { class: "field" }, label, control);
}

/** @param {...Node} fields */
export const pair = (...fields) => element("div", { class: "pair" }, ...fields);

/**
 * Unless it is required, it may be left blank, which removes the key.
 * @template {string} Key
 * @param {Partial<Record<Key, number>>} target @param {Key} key @param {number} min @param {number} max
 */
export function numberInput(target, key, min, max, required = true) {
  // A phone's numeric pad has no minus sign.
  const input = element("input", { type: "number", inputmode: min >= 0 && "numeric", min, max, required });
  input.valueAsNumber = target[key] ?? (required ? 0 : NaN);
  input.addEventListener(
    "input",
    () => (target[key] = input.value || required ? input.valueAsNumber : undefined),
  );
  return input;
}

/** @param {string} label @param {"columns" | "rows"} kind @param {Column | Row} item */
export function nameField(label, kind, item) {
  const placeholder = labelOf(kind, { ...item, label: undefined });
  const input = element("input", { value: item.label, placeholder, maxlength: limits.label });
  input.addEventListener("input", () => (item.label = input.value.trim() || undefined));
  return field(label, input);
}

/** @template Value @param {string} label @param {[Value, string][]} choices @param {Value} chosen @param {(value: Value) => void} store */
export function choiceField(label, choices, chosen, store) {
  const select = element("select", {}, ...choices.map(([_value, text]) => element("option", {}, text)));
  select.selectedIndex = choices.findIndex(([value]) => value === chosen);
  if (select.selectedIndex < 0) select.setCustomValidity(_("Choose again."));
  select.addEventListener("change", () => {
    store(choices[select.selectedIndex][0]);
    reshape();
  });
  return field(label, select);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} store */
export function checkField(label, checked, store) {
  const box = element("input", { type: "checkbox", checked, "aria-label": label });
  box.addEventListener("change", () => {
    store(box.checked);
    reshape();
  });
  return element("label", { class: "check" }, box, element("span", {}, label));
}

/**
 * A line of fields for each entry of a list, and a button that adds one.
 * @template Entry
 * @param {Entry[]} entries @param {(entry: Entry) => Node[]} fields @param {string} adding @param {Entry | false} next
 */
export function entryFields(entries, fields, adding, next) {
  /** @param {() => unknown} change */
  const then = (change) => () => {
    change();
    reshape();
  };
  const lines = entries.map((entry, place) => {
    const remove = then(() => entries.splice(place, 1));
    return pair(
      ...fields(entry),
      button({ class: "button quiet", "aria-label": _("Delete") }, remove, icon("close")),
    );
  });
  const adder = { class: "button adder", "aria-label": adding };
  return next
    ? [
        ...lines,
        button(
          adder,
          then(() => entries.push(next)),
          `+ ${adding}`,
        ),
      ]
    : lines;
}
