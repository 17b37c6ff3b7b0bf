/** The club's saved rules: saving the draft among them, and deleting one. */

import { request } from "../shared/api.js";
import { answerTo, element, find, findAll } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { showRefusal } from "../shared/toast.js";
import { draft, namedRules } from "./draft.js";

const PATH = "/api/club/rules";
/** @type {HTMLDialogElement} */
const dialog = find("#confirm");
const collator = new Intl.Collator("fr", { sensitivity: "base" });
/** @param {string} one @param {string} other */
const alike = (one, other) => !collator.compare(one, other.replace(/\s+/g, " "));

/** @param {string} question @param {Record<string, string>} answers their labels @returns {Promise<string>} empty if she cancels */
function ask(question, answers) {
  const buttons = Object.entries({ "": _("Cancel"), ...answers }).map(([value, label]) =>
    element("button", { class: value === "yes" ? "button danger" : "button", value }, label),
  );
  find("#question").textContent = question;
  find("form", dialog).replaceChildren(...buttons);
  return answerTo(dialog);
}

/** @param {string} name */
function forget(name) {
  return request(`${PATH}?${new URLSearchParams({ name })}`, { method: "DELETE" });
}

/** @param {string} name @returns {Promise<string | null>} the name as saved, or null if she thought better of it */
export async function save(name) {
  /** @type {import("./draft.js").Saved[]} */
  const existing = await request(PATH);
  const replaced = existing.find((saved) => alike(saved.name, name));
  const origin = existing.find((saved) => saved.name === draft.origin?.name);
  if (replaced && JSON.stringify(replaced) !== JSON.stringify(draft.origin)) {
    const question =
      replaced === origin
        ? _("“{name}” has been saved with other changes since this form was opened. Replace them?", {
            name: replaced.name,
          })
        : _("The club already has rules named “{name}”. Replace them?", { name: replaced.name });
    if (!(await ask(question, { yes: _("Replace") }))) return null;
  }
  const renamed = origin && origin !== replaced && origin.name;
  const fate =
    renamed &&
    (await ask(_("Rename “{old}” to “{name}”, or keep both?", { old: renamed, name }), {
      both: _("Keep both"),
      rename: _("Rename"),
    }));
  if (fate === "") return null;
  const saved = await request(PATH, { body: { rules: namedRules(name) } });
  draft.origin = saved;
  if (renamed && fate === "rename") await forget(renamed);
  return saved.name;
}

/** @param {string} name */
async function remove(name) {
  if (
    !(await ask(_("Delete “{name}”? Games already played keep their rules.", { name }), { yes: _("Delete") }))
  )
    return;
  await forget(name);
  location.replace("/house-rules");
}

for (const line of findAll("#saved li")) {
  find("button", line).addEventListener("click", () => remove(line.dataset.name ?? "").catch(showRefusal));
}
