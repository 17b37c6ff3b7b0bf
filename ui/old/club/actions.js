/** What the club's buttons and forms share. */

import { answerTo, find, findAll } from "../shared/dom.js";
import { reportIn } from "../shared/refusals.js";

/** Run an action with the buttons of `area` disabled. Its refusal goes in the area's alert.
 * @param {HTMLElement} area @param {() => Promise<void>} action */
export async function attempt(area, action) {
  /** @type {HTMLButtonElement[]} */
  const buttons = findAll("button:enabled", area);
  for (const button of buttons) button.disabled = true;
  try {
    return await reportIn(find("[role=alert]", area), action);
  } finally {
    for (const button of buttons) button.disabled = false;
  }
}

/** Make a button open a dialog of parts.html, and act on its yes. @param {Element} button @param {string} selector @param {() => void} action */
export function askFirst(button, selector, action) {
  button.addEventListener("click", async () => (await answerTo(find(selector))) === "yes" && action());
}
