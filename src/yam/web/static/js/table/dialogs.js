/** Opening and closing the table's dialogs. */

import { button, element, find, findAll, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";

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

export function mountDialogs() {
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const opened = target.closest("[data-opens]")?.getAttribute("data-opens");
    if (opened) openDialog(opened);
    // A dialog has no padding, so a click on the element itself is a click on its backdrop.
    else if (target instanceof HTMLDialogElement || target.closest("[data-closes]")) closeDialogs();
  });
}
