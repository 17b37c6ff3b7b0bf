/** The club's saved rules: saving the draft among them, and deleting one. */

import { request } from "../shared/api.js";
import { find, findAll } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { showRefusal } from "../shared/toast.js";
import { namedRules } from "./draft.js";

const PATH = "/api/club/rules";
/** @type {HTMLDialogElement} */
const dialog = find("#confirm");
const alike = new Intl.Collator("fr", { sensitivity: "base" });
/** The saved rules that the form started from, if any. @type {string | null} */
let edited = find("#keep [name=name]").getAttribute("value");

/** @param {string} question @param {string} action @returns {Promise<boolean>} */
function confirmed(question, action) {
  find("#question").textContent = question;
  find("[value=yes]", dialog).textContent = action;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}

/** The draft no longer comes from saved rules. */
export function forgetOrigin() {
  edited = null;
}

/** @param {string} name @returns {Promise<string | null>} the name as saved, or null if she thought better of it */
export async function save(name) {
  /** @type {{name: string}[]} */
  const existing = await request(PATH);
  const replaced = existing.find((saved) => !alike.compare(saved.name, name.replace(/\s+/g, " ")))?.name;
  if (replaced && replaced !== edited) {
    const question = _("The club already has rules named “{name}”. Replace them?", { name: replaced });
    if (!(await confirmed(question, _("Replace")))) return null;
  }
  return (edited = (await request(PATH, { body: { rules: namedRules(name) } })).name);
}

/** @param {string} name */
async function remove(name) {
  if (!(await confirmed(_("Delete “{name}”? Games already played keep their rules.", { name }), _("Delete")))) return;
  await request(`${PATH}?${new URLSearchParams({ name })}`, { method: "DELETE" });
  location.replace("/house-rules");
}

for (const line of findAll("#saved li")) {
  find("button", line).addEventListener("click", () => remove(line.dataset.name ?? "").catch(showRefusal));
}
