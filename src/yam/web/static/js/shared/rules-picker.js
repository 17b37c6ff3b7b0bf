/** Choosing other rules reloads the page with them. */

import { find } from "./dom.js";

/** @type {HTMLFormElement} */
const picker = find("#rules-picker");

picker.addEventListener("change", () => picker.submit());
// The Back button would otherwise show the rules that were chosen on leaving.
addEventListener("pageshow", () => picker.reset());
