/** The form: it shows the draft, and writes each change back into it. */

import { element, find, findAll } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { showColumns } from "./columns.js";
import { draft, secBoxes, usual } from "./draft.js";
import { showRows } from "./rows.js";

/** @type {HTMLFormElement} */
export const form = find("#rules");
/** @type {HTMLInputElement[]} */
const [hasBonus, threshold, points] = ["bonus", "threshold", "points"].map((name) => find(`[name=${name}]`, form));

function readBonus() {
  draft.rules.bonus = hasBonus.checked && { points: points.valueAsNumber, threshold: threshold.valueAsNumber };
  for (const attribute of ["hidden", "disabled"]) find("#bonus-terms").toggleAttribute(attribute, !hasBonus.checked);
}

function showBonus() {
  const { bonus, rows } = draft.rules;
  const reachable = rows.reduce((sum, row) => sum + 5 * (row.face ?? 0), 0);
  const shown = bonus || usual.bonus;
  find("#bonus").hidden = !reachable;
  threshold.max = String(reachable);
  hasBonus.checked = Boolean(bonus);
  if (shown) [threshold.valueAsNumber, points.valueAsNumber] = [shown.threshold, shown.points];
  readBonus();
}

function readSec() {
  const chosen = new FormData(form);
  draft.rules.sec = String(chosen.get("sec"));
  draft.rules.free_boxes = chosen.getAll("free").map(String);
}

function showSec() {
  const chips = secBoxes().map(([value, label]) => {
    const box = element("input", { type: "checkbox", name: "free", value, checked: draft.rules.free_boxes.includes(value) });
    return element("label", {}, box, element("span", {}, label));
  });
  find("#sec").hidden = !chips.length;
  find("#cheat").replaceChildren(...chips);
  for (const choice of /** @type {HTMLInputElement[]} */ (findAll("[name=sec]", form))) choice.checked = choice.value === draft.rules.sec;
}

export function showDraft() {
  showColumns();
  showRows();
  showBonus();
  showSec();
  form.dispatchEvent(new Event("input"));
}

/** What is wrong with the first wrong number, in the form's own words rather than a rule file's keys. */
export function formProblem() {
  /** @type {HTMLInputElement | null} */
  const field = form.querySelector("input:invalid");
  if (!field) return null;
  const label = field.getAttribute("aria-label") ?? field.labels?.[0].textContent ?? "";
  return _("{label}: type a whole number from {low} to {high}.", { label, low: field.min, high: field.max });
}

find("#bonus").addEventListener("input", readBonus);
find("#sec").addEventListener("input", readSec);
form.addEventListener("reshape", showDraft);
form.addEventListener("submit", (event) => event.preventDefault());
