/** The form: it shows the draft, and says what is wrong with it in a player's words. */

import { find, findAll } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { showBonus } from "./bonus.js";
import { showColumns } from "./columns.js";
import { open } from "./lists.js";
import { showOthers } from "./others.js";
import { showRows } from "./rows.js";

/** @type {HTMLFormElement} */
export const form = find("#rules");

/** The server's own sentences name a rule file's keys. @type {Record<string, string | undefined>} */
export const PLAIN_REFUSALS = {
  needs_one_column: _("The joker and extra Yams need a sheet of one column. See “A second Yam”."),
  needs_yam_row: _("The joker and extra Yams need exactly one row for the Yam. See “A second Yam”."),
  keys_conflict: _("The joker needs a column that is filled in any order, after any throw."),
  key_needs: _("With a joker, the Full and the straights need points of their own."),
  step_not_higher: _("Each step of the bonus needs a higher total and more points than the one before."),
  row_out_of_reach: _("A row's highest sum is too low for any dice that fit it."),
  row_scores_nothing: _("A row scores nothing, whatever the dice."),
};

/** @param {Element | null} control */
const lineOf = (control) => control?.closest("li")?.dataset.line;

/** Draw it all again. The focus, and the line under the finger, stay where they were. */
export function showDraft() {
  const focused = form.contains(document.activeElement) ? document.activeElement : null;
  const [line, label, top] = [
    lineOf(focused),
    focused?.getAttribute("aria-label"),
    focused?.getBoundingClientRect().top,
  ];
  showRows();
  showBonus();
  showColumns();
  showOthers();
  const near = findAll(":is(button, input, select):enabled", form).filter(
    (control) => focused && lineOf(control) === line,
  );
  const heir =
    near.find((control) => control.getAttribute("aria-label") === label) ?? (line ? near[0] : null);
  if (heir && top !== undefined) {
    heir.focus({ preventScroll: true });
    if (heir.getAttribute("aria-label") === label) scrollBy(0, heir.getBoundingClientRect().top - top);
  }
  form.dispatchEvent(new Event("input"));
}

/** @returns {HTMLInputElement | null} */
const wrongField = () => form.querySelector(":is(input, select):invalid");

export function formProblem() {
  const field = wrongField();
  if (!field) return null;
  const line = field.closest(".panel")?.parentElement?.querySelector("b")?.textContent;
  const label = [line, field.getAttribute("aria-label")].filter(Boolean).join(" · ");
  if (field.validity.customError) return `${label}. ${field.validationMessage}`;
  return _("{label}: type a whole number from {low} to {high}.", { label, low: field.min, high: field.max });
}

export function goToProblem() {
  if (wrongField()?.closest(".panel[hidden]")) open(lineOf(wrongField()) ?? "");
  wrongField()?.focus();
}

// The other rules speak of rows and columns by name.
for (const list of findAll("#rows, #columns")) list.addEventListener("input", showOthers);
form.addEventListener("reshape", showDraft);
form.addEventListener("submit", (event) => event.preventDefault());
