/** What the club's buttons and forms share. */

import { Refusal } from "../shared/api.js";
import { find, findAll, setText } from "../shared/dom.js";

/**
 * Run an action with the buttons of `area` disabled, and show a refusal in its alert, where it stays to be read.
 * @param {HTMLElement} area @param {() => Promise<void>} action
 * @returns {Promise<Refusal | null>}
 */
export async function attempt(area, action) {
  const alert = find("[role=alert]", area);
  const buttons = /** @type {HTMLButtonElement[]} */ (findAll("button", area));
  setText(alert, "");
  for (const button of buttons) button.disabled = true;
  try {
    await action();
    return null;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(alert, error.message);
    alert.scrollIntoView({ block: "nearest" });
    return error;
  } finally {
    for (const button of buttons) button.disabled = false;
  }
}

/** Make a button open a dialog of parts.html, and act on its yes. @param {Element} button @param {string} selector @param {() => void} action */
export function askFirst(button, selector, action) {
  const dialog = /** @type {HTMLDialogElement} */ (find(selector));
  button.addEventListener("click", () => {
    dialog.returnValue = "";
    dialog.onclose = () => dialog.returnValue === "yes" && action();
    dialog.showModal();
  });
}

/** @param {HTMLElement} form @param {(fields: FormData) => unknown} action */
export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action(new FormData(/** @type {HTMLFormElement} */ (form)));
  });
}
