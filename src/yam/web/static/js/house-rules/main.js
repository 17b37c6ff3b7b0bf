/** House rules: preview the draft as it changes, and save, download or load it. */

import { Refusal, request } from "../shared/api.js";
import { element, find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { draft, namedRules } from "./draft.js";
import { form, formProblem, showDraft } from "./form.js";
import { forgetOrigin, save } from "./saved.js";

const TYPING_MS = 150;
const notice = find("#refusal");
/** @type {HTMLInputElement} */
const nameField = find("#keep [name=name]");
/** @type {HTMLInputElement} */
const fileField = find("#load input");
let previewTimer = 0;
let saving = false;

/** @param {HTMLElement} where @returns {(error: unknown) => void} */
const reportIn = (where) => (error) => {
  if (!(error instanceof Refusal)) throw error;
  where.textContent = error.message;
};

/** @param {string} name @returns {Promise<{sheet: string, words: string, toml: string, file_name: string}>} */
const preview = (name) => request("/api/house-rules/preview", { body: { rules: namedRules(name) } });

async function showPreview() {
  const [mine, problem] = [previewTimer, formProblem()];
  notice.textContent = problem;
  find("#workshop").classList.toggle("stale", Boolean(problem));
  if (problem) return;
  const { sheet, words } = await preview(_("House rules"));
  if (mine !== previewTimer) return;
  // The server's templates have escaped every label.
  find("#preview-sheet").innerHTML = sheet;
  find("#preview-words").innerHTML = words;
}

/** @param {string | undefined} way the id of the button */
async function keep(way) {
  const typed = nameField.value.trim();
  if (way === "download") {
    const { toml, file_name } = await preview(typed);
    const file = new Blob([toml], { type: "application/toml" });
    return element("a", { href: URL.createObjectURL(file), download: file_name }).click();
  }
  const rules = await save(typed);
  if (!rules) return;
  const query = new URLSearchParams({ rules });
  scrollTo(0, 0); // Loading the same address again would keep the place, out of sight of the confirmation.
  location.assign(way === "save" ? `/house-rules?${query}&saved=1` : `/?${query}`);
}

/** @param {File} file */
async function load(file) {
  const body = new FormData();
  body.set("file", file);
  const { rules, labels } = await request("/api/house-rules/read", { body });
  Object.assign(draft, { rules, labels });
  nameField.value = rules.name;
  forgetOrigin();
  showDraft();
  find("#file-loaded").textContent = _("“{name}” is now in the form. Save it to play.", { name: rules.name });
}

/** A phone may reload a tab that was left for a moment. The history entry lasts exactly as long as the tab. */
function keepDraft() {
  history.replaceState({ draft, name: nameField.value }, "");
}

showDraft();

form.addEventListener("input", () => {
  clearTimeout(previewTimer);
  previewTimer = setTimeout(() => showPreview().catch(reportIn(notice)), TYPING_MS);
  keepDraft();
});
nameField.addEventListener("input", keepDraft);

if (history.state) {
  Object.assign(draft, history.state.draft);
  nameField.value = history.state.name;
  showDraft();
}

find("#keep").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (saving || !form.reportValidity()) return;
  saving = true;
  notice.textContent = "";
  await keep(event.submitter?.id).catch(reportIn(notice));
  saving = false;
});

nameField.addEventListener("input", () => nameField.setCustomValidity(nameField.value.trim() ? "" : _("Give these rules a name.")));

fileField.addEventListener("change", async () => {
  const [file] = fileField.files ?? [];
  find("#file-refusal").textContent = find("#file-loaded").textContent = "";
  if (file) await load(file).catch(reportIn(find("#file-refusal")));
  fileField.value = ""; // So that the same file, once corrected, can be chosen again.
});
