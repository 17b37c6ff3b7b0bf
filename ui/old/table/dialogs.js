/** Opening and closing the table's dialogs. */

import { button, element, find, findAll, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { Refusal, worded } from "../shared/refusals.js";

export function closeDialogs() {
  for (const dialog of /** @type {HTMLDialogElement[]} */ (findAll("dialog[open]"))) dialog.close();
}

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  /** @type {HTMLDialogElement} */ (find(`#${id}`)).showModal();
}

/** @param {string} title @param {...Node} content */
export function prompt(title, ...content) {
  setText(find("#prompt h2"), title);
  find("#prompt > .stack").replaceChildren(...content);
  openDialog("prompt");
}

/**
 * Ask before doing what cannot be undone.
 * @param {string} title
 * @param {string} warning
 * @param {() => void} action
 */
export function confirm(title, warning, action) {
  const accept = () => {
    closeDialogs();
    action();
  };
  const choices = [
    button({}, closeDialogs, _("Cancel")),
    button({ class: "button danger", id: "confirm" }, accept, title),
  ];
  prompt(title, element("p", {}, warning), element("div", { class: "links" }, ...choices));
}

/**
 * Ask for something. A refusal is shown in place, so that nothing typed is lost.
 * @param {string} title @param {string} verb @param {Node[]} fields
 * @param {(answers: FormData) => Promise<Refusal | null | void>} action it may reject with a refusal too
 */
export function ask(title, verb, fields, action) {
  const refusal = element("p", { class: "notice error", role: "alert" });
  const submit = element("button", { class: "button primary" }, verb);
  const form = element("form", { class: "stack" }, ...fields, refusal, submit);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    submit.disabled = true;
    const error = await action(new FormData(form)).catch((thrown) => thrown);
    submit.disabled = false;
    if (error) setText(refusal, worded(error).message);
    else closeDialogs();
  });
  prompt(title, form);
}

/**
 * @param {string} title @param {string} verb @param {string} value
 * @param {(name: string) => Promise<Refusal | null | void>} action
 */
export function askName(title, verb, value, action) {
  const maxlength = find("#prompt").dataset.longestName;
  const field = element("input", {
    name: "name",
    value,
    required: true,
    maxlength,
    "aria-label": _("First name"),
  });
  ask(title, verb, [field], () => action(field.value));
  field.focus();
  field.select();
}

/** Radio buttons side by side. @param {string} name @param {string} legend @param {[unknown, string][]} choices @param {unknown} chosen */
export function segments(name, legend, choices, chosen) {
  const labels = choices.map(([value, label]) =>
    element(
      "label",
      {},
      element("input", { type: "radio", name, value: String(value), checked: value === chosen }),
      element("span", {}, label),
    ),
  );
  return element(
    "fieldset",
    {},
    element("legend", {}, legend),
    element("div", { class: "segments" }, ...labels),
  );
}

export function mountDialogs() {
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const opened = target.closest("[data-opens]")?.getAttribute("data-opens");
    if (opened) openDialog(opened);
    // A dialog has no padding, so a click on the element itself is a click on its backdrop.
    else if (target instanceof HTMLDialogElement || target.closest("[data-closes]")) closeDialogs();
  });
}
