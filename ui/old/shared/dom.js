/** Finding and making elements. Text only ever enters a page as text. */

import { asset } from "./places.js";

/**
 * The element that the page must have.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector @param {ParentNode} [root] @returns {T}
 */
export function find(selector, root = document) {
  const found = root.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector @param {ParentNode} [root] @returns {T[]}
 */
export function findAll(selector, root = document) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...(Node | string | false | null)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  setAttributes(made, attributes);
  made.append(...children.filter((child) => child !== false && child !== null));
  return made;
}

/**
 * Set the attributes that differ. `true` sets an empty one; `false` and `null` remove it.
 * @param {Element} target @param {Attributes} attributes
 */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : String(value);
    if (value === false || value === null || value === undefined) target.removeAttribute(name);
    else if (target.getAttribute(name) !== text) target.setAttribute(name, text);
  }
}

/**
 * Set the text only if it differs, which spares a layout.
 * @param {Element} target
 * @param {string | number} text
 */
export function setText(target, text) {
  if (target.textContent !== String(text)) target.textContent = String(text);
}

/** @param {Attributes} attributes @param {() => void} action @param {...(Node | string)} children */
export function button(attributes, action, ...children) {
  const made = element("button", { type: "button", class: "button", ...attributes }, ...children);
  made.addEventListener("click", action);
  return made;
}

/** @param {Element} form @param {(fields: FormData) => unknown} action */
export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action(new FormData(/** @type {HTMLFormElement} */ (form)));
  });
}

/** A form whose every change loads another page. @param {HTMLFormElement} form */
export function submitOnChange(form) {
  form.addEventListener("change", () => form.submit());
  // The Back button would otherwise show what was chosen on leaving.
  addEventListener("pageshow", () => form.reset());
}

/** Open a dialog, and give the value of the button that closes it: empty if she cancels. @param {HTMLDialogElement} dialog @returns {Promise<string>} */
export function answerTo(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => dialog.open || resolve(dialog.returnValue)));
}

/** An element of SVG. @param {string} tag @param {Attributes} attributes @param {...(Node | string)} children */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

/** @param {string} name a symbol of icons/sprite.svg */
export function icon(name) {
  return shape(
    "svg",
    { class: "icon", "aria-hidden": "true" },
    shape("use", { href: asset(`icons/sprite.svg#${name}`) }),
  );
}

/** Save a file on this device. @param {File} file */
export function download(file) {
  element("a", { href: URL.createObjectURL(file), download: file.name }).click();
}

/** @type {WeakMap<Element, string>} */
const builtFrom = new WeakMap();

/**
 * Replace an element's children, but only when the facts behind them change: a button must not vanish under a finger.
 * @param {Element} target @param {unknown} facts @param {() => (Node | string | false | null)[]} build
 */
export function rebuild(target, facts, build) {
  const signature = JSON.stringify(facts);
  if (builtFrom.get(target) === signature) return;
  builtFrom.set(target, signature);
  target.replaceChildren(...build().filter((child) => child !== false && child !== null));
}
