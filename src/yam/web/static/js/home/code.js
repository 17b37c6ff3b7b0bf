/** Joining a lobby by its short code, typed or in the address, or following a pasted link. */

import { notALink, pastedAddress } from "../club/pasted.js";
import { Refusal, request } from "../shared/api.js";
import { find } from "../shared/dom.js";

const LONGEST_CODE = 20;
const form = find("#code-form");
/** @type {HTMLInputElement} */
const field = find("#code");

/** @param {(address: string) => void} go */
async function lookUp(go) {
  const pasted = pastedAddress(field.value);
  if (pasted) return go(pasted);
  try {
    if (field.value.length > LONGEST_CODE) throw notALink();
    const { id } = await request(
      `/api/codes/${encodeURIComponent(field.value.replace(/[\s./\\]/g, "") || "-")}`,
    );
    go(`/g/${id}`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    find(".notice", form).textContent = error.message;
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  lookUp((address) => location.assign(address));
});
if (field.defaultValue) lookUp((address) => location.replace(address));
