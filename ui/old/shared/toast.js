/** Passing messages. Taps go through them, and screen readers read them. */

import { element, find } from "./dom.js";
import { worded } from "./refusals.js";

const MOST = 2;

/** @param {string} text @param {"info" | "error" | "taunt"} [kind] */
export function toast(text, kind = "info") {
  const shelf = find("#toasts");
  const others = [...shelf.children].filter((shown) => shown.textContent !== text);
  for (const shown of [...shelf.children]) if (!others.slice(1 - MOST).includes(shown)) shown.remove();
  const message = element("p", { class: `toast ${kind}` }, text);
  shelf.append(message);
  setTimeout(() => message.remove(), 1800 + 30 * text.length);
}

/** @param {unknown} error */
export function showRefusal(error) {
  toast(worded(error).message, "error");
}
