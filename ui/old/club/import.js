/** Importing a file. It is sent again with each choice and once more for good, so the server keeps nothing in between. */

import { FILE_TIMEOUT_MS, request } from "../shared/api.js";
import { answerTo, button, element, find, setAttributes, setText } from "../shared/dom.js";
import { _, language, ngettext } from "../shared/i18n.js";
import { toast } from "../shared/toast.js";
import { attempt } from "./actions.js";
import { showReport } from "./report.js";
import { sendAll, uploadsOf } from "./uploads.js";

/** @import { Report } from "./report.js" */
/** @import { Choice } from "./understood.js" */

const page = find("#importing");
const picker = /** @type {HTMLInputElement} */ (find("[name=file]"));
const rules = /** @type {HTMLSelectElement} */ (find("[name=rules]"));
const preview = find("#preview");
/** What the preview shows. @type {File[]} */
let previewed = [];
/** Her choices, tap by tap. @type {Choice[][]} */
let steps = [];

/** @param {string} waiting what to say meanwhile @param {() => Promise<() => void>} action gives what to draw */
async function work(waiting, action) {
  picker.disabled = rules.disabled = true;
  setText(find("#working"), waiting);
  setAttributes(find("#progress"), { "data-shown": true });
  let draw = () => {};
  const refusal = await attempt(page, async () => {
    draw = await action();
  });
  draw();
  setText(find("#working"), "");
  setAttributes(find("#progress"), { "data-shown": steps.length > 0 });
  find("#take-back").hidden = !steps.length;
  picker.disabled = rules.disabled = false;
  return refusal;
}

/** @param {string} path @param {Choice[][]} chosen */
function send(path, chosen) {
  const [working, waiting] = [find("#working"), find("#working").textContent];
  return sendAll(path, previewed, rules.value, chosen.flat(), (place) => {
    if (previewed.length > 1) setText(working, `${waiting} ${place}/${previewed.length}`);
  });
}

/** Keep the file and her choices with this page of the browser's history, so that a reload loses nothing. */
async function remember() {
  const [file] = previewed.length === 1 ? previewed : [];
  const state = file && { name: file.name, bytes: await file.arrayBuffer(), steps, rules: rules.value };
  try {
    history.replaceState(state, "");
  } catch {
    history.replaceState(null, ""); // It is too large for this browser.
  }
}

/** @param {Choice[][]} chosen @param {File} [file] a new one */
async function read(chosen, file) {
  if (file) [previewed, steps, preview.hidden] = [[], [], true];
  const refusal = await work(_("Reading the file…"), async () => {
    if (file) previewed = await uploadsOf(file, Number(find("#upload").dataset.maxBytes));
    const report = await send("/club/import/preview", chosen);
    steps = chosen;
    await remember();
    return () => show(report, false);
  });
  if (file && !refusal) lookAtOutcome();
}

function lookAtOutcome() {
  find("h2", preview).focus();
  preview.scrollIntoView();
}

/** @param {Report} report @param {boolean} done */
function show(report, done) {
  setText(find("#file-name"), previewed[0].name);
  showReport(report, done, (choices) => read([...steps, choices]));
  preview.hidden = false;
}

/** The latest imports, each with a button that undoes it. */
async function listPast() {
  /** @type {{id: number, games: number}[]} */
  const past = await request("/club/import/past").catch(() => []);
  const lines = past.map(({ id, games }) => {
    const ask = async () => (await answerTo(find("#undo"))) === "yes" && undo(id);
    const when = new Date(id).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    const what = element(
      "span",
      {},
      element("b", {}, ngettext("{n} game", "{n} games", games)),
      element("br"),
      element("small", {}, when),
    );
    return element("li", { class: "row spread" }, what, button({}, ask, _("Undo the import")));
  });
  find("#past ul").replaceChildren(...lines);
  find("#past").hidden = !past.length;
}

/** @param {number} id */
async function undo(id) {
  await work(_("Removing the games…"), async () => {
    await request(`/club/import/past/${id}`, { method: "DELETE", timeoutMs: FILE_TIMEOUT_MS });
    return () => {
      preview.hidden = true;
      toast(_("The import is undone."));
    };
  });
  await listPast();
  if (previewed.length) await read(steps);
}

// Otherwise choosing the same file again, once corrected, would change nothing.
picker.addEventListener("click", () => {
  picker.value = "";
});

picker.addEventListener("change", () => picker.files?.[0] && read([], picker.files[0]));

rules.addEventListener("change", () => {
  setAttributes(find("#model"), { href: `/club/import/model.xlsx?rules=${encodeURIComponent(rules.value)}` });
  if (previewed.length) read(steps);
});

find("#take-back").addEventListener("click", () => read(steps.slice(0, -1)));

find("#confirm").addEventListener("click", async () => {
  const refusal = await work(_("Adding the games…"), async () => {
    const report = await send("/club/import", steps).finally(listPast); // Some slices may be in already.
    return () => {
      show(report, true);
      [previewed, steps, picker.value] = [[], [], ""];
      history.replaceState(null, "");
      lookAtOutcome();
    };
  });
  // The club has changed since the preview.
  if (refusal?.code === "near_twin") read(steps);
});

listPast();
if (history.state?.bytes) {
  rules.value = history.state.rules;
  read(history.state.steps, new File([history.state.bytes], history.state.name));
}
