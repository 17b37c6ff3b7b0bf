/** The total that she must reach, if she has one: the advice is then by chances. */

import { find } from "../shared/dom.js";
import { position, step } from "./position.js";

/** @type {HTMLInputElement} */
const field = find("#target input");

field.addEventListener("change", () => {
  if (field.reportValidity()) step({ target: field.value ? field.valueAsNumber : null });
});

export function showTarget() {
  field.value = String(position().target ?? "");
}
