/** Joining a lobby by its short code, typed or in the address, or following a pasted link. */

import { notALink, pastedAddress } from "../club/pasted.js";
import { request } from "../shared/api.js";
import { find, onSubmit } from "../shared/dom.js";
import { reportIn } from "../shared/refusals.js";

const LONGEST_CODE = 20;
const form = find("#code-form");
/** @type {HTMLInputElement} */
const field = find("#code");

/** @param {"assign" | "replace"} go */
const lookUp = (go) =>
  reportIn(find(".notice", form), async () =>
    location[go](pastedAddress(field.value) ?? (await lobbyOf(field.value))),
  );

/** @param {string} code */
async function lobbyOf(code) {
  if (code.length > LONGEST_CODE) throw notALink();
  const { id } = await request(`/api/codes/${encodeURIComponent(code.replace(/[\s./\\]/g, "") || "-")}`);
  return `/g/${id}`;
}

onSubmit(form, () => lookUp("assign"));
if (field.defaultValue) lookUp("replace");
