/** Passing messages. Taps go through them, and screen readers read them. */

import { Refusal } from "./api.js";
import { element, find } from "./dom.js";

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

/** Show a refusal. Any other error is a bug, and goes on to the console. @param {unknown} error */
export function showRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(error.message, "error");
}
