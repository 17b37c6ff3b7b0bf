/** House rules: preview the draft as it changes, and save, download or load it. */

import { request } from "../shared/api.js";
import { download, element, find, findAll, setText, submitOnChange } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { Kit } from "../shared/kit.js";
import { recall, remember } from "../shared/memory.js";
import { reportIn, worded } from "../shared/refusals.js";
import { rulesText } from "../shared/rules-text.js";
import { drawSheet } from "../shared/sheet.js";
import { draft, namedRules } from "./draft.js";
import { PLAIN_REFUSALS, form, formProblem, goToProblem, showDraft } from "./form.js";
import { save } from "./saved.js";

const TYPING_MS = 150;
const [workshop, notice] = [find("#workshop"), find("#refusal")];
/** @type {HTMLDialogElement} */
const keeping = find("#keep");
/** @type {HTMLInputElement} */
const nameField = find("#keep [name=name]");
/** @type {HTMLInputElement} */
const fileField = find("#load input");
let previewTimer = 0;
let saving = false;
/** Where the form was scrolled to, while the sheet takes its place. */
let formTop = 0;

/** @param {unknown} error */
function inPlainWords(error) {
  const { code, message } = worded(error);
  return PLAIN_REFUSALS[code] ?? message;
}

/** @param {string} name @returns {Promise<{kit: import("../shared/kit.js").KitData, toml: string, file_name: string}>} */
const preview = (name) => request("/api/house-rules/preview", { body: { rules: namedRules(name) } });

async function showPreview() {
  const [mine, problem] = [previewTimer, formProblem()];
  if (problem) return showProblem(problem);
  try {
    const { kit } = await preview(_("House rules"));
    if (mine !== previewTimer) return;
    showProblem("");
    showKit(new Kit(kit));
  } catch (error) {
    const problem = inPlainWords(error);
    if (mine === previewTimer) showProblem(problem);
  }
}

/** @param {string} problem */
function showProblem(problem) {
  notice.textContent = problem;
  workshop.classList.toggle("stale", Boolean(problem));
}

/** @param {boolean} looking whether a phone shows the sheet rather than the form */
function look(looking) {
  if (looking === workshop.classList.contains("looking")) return;
  formTop = looking ? scrollY : formTop;
  workshop.classList.toggle("looking", looking);
  if (looking) workshop.scrollIntoView();
  else scrollTo(0, formTop);
}

/** @param {Kit} kit */
function showKit(kit) {
  find("#preview-sheet").replaceChildren(drawSheet(kit));
  find("#preview-words").replaceChildren(
    element("h2", {}, _("Your rules, in words")),
    ...rulesText(kit, "h3"),
  );
}

/** @param {string | undefined} way the id of the button */
async function keep(way) {
  const typed = nameField.value.trim();
  if (way === "download") {
    const { toml, file_name } = await preview(typed);
    return download(new File([toml], file_name, { type: "application/toml" }));
  }
  const rules = await save(typed);
  if (!rules) return;
  keepDraft();
  const query = new URLSearchParams({ rules });
  scrollTo(0, 0); // Loading the same address again would keep the place, out of sight of the confirmation.
  location.assign(way === "save" ? `/house-rules?${query}&saved=1` : `/?${query}`);
}

/** @param {File} file */
async function load(file) {
  const body = new FormData();
  body.set("file", file);
  const { rules, labels } = await request("/api/house-rules/read", { body });
  Object.assign(draft, { rules, labels, origin: null });
  nameField.value = rules.name;
  showDraft();
  find("#file-loaded").textContent = _("“{name}” is now in the form. Save it to play.", { name: rules.name });
}

/** A phone may reload a tab that was left for a moment. The history entry lasts exactly as long as the tab. */
function keepDraft() {
  history.replaceState({ draft, name: nameField.value }, "");
}

submitOnChange(find("#rules-picker"));

form.addEventListener("input", () => {
  clearTimeout(previewTimer);
  previewTimer = setTimeout(showPreview, TYPING_MS);
  keepDraft();
});
nameField.addEventListener("input", keepDraft);

// Changing language makes a new history entry, and the draft follows it there without its old labels.
for (const link of findAll("[data-language]")) {
  link.addEventListener("click", () =>
    remember("carried_draft", { draft: { ...draft, labels: undefined }, name: nameField.value }),
  );
}
const kept = recall("carried_draft", history.state);
remember("carried_draft", null);
if (kept) {
  Object.assign(draft, kept.draft);
  nameField.value = kept.name;
}
showDraft();

find("#look").addEventListener("click", () => look(!workshop.classList.contains("looking")));
find("#close-keep").addEventListener("click", () => keeping.close());
find("#finish").addEventListener("click", () => {
  find("#keep-refusal").textContent = "";
  if (!formProblem()) return keeping.showModal();
  look(false);
  goToProblem();
});

keeping.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (saving) return;
  saving = true;
  find("#keep-refusal").textContent = "";
  await keep(event.submitter?.id).catch((error) => setText(find("#keep-refusal"), inPlainWords(error)));
  saving = false;
});

nameField.addEventListener("input", () =>
  nameField.setCustomValidity(nameField.value.trim() ? "" : _("Give these rules a name.")),
);

fileField.addEventListener("change", async () => {
  const [file] = fileField.files ?? [];
  find("#file-loaded").textContent = "";
  await reportIn(find("#file-refusal"), async () => file && load(file));
  fileField.value = ""; // So that the same file, once corrected, can be chosen again.
});
