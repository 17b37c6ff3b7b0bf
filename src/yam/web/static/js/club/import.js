/** Importing a file. It is sent again with each choice and once more for good, so the server keeps nothing in between. */

import { Refused } from "../engine/rules/errors.js";
import { FILE_TIMEOUT_MS, insisting, request } from "../shared/api.js";
import { answerTo, button, element, find, setAttributes, setText } from "../shared/dom.js";
import { _, language, ngettext, number } from "../shared/i18n.js";
import { Refusal, isRefusal } from "../shared/refusals.js";
import { toast } from "../shared/toast.js";
import { attempt } from "./actions.js";
import { mayBeArchive, slicesOfArchive } from "./archive.js";
import { MAX_BACKUP_BYTES, mayBeBackup, slicesOf } from "./backup.js";
import { FileView } from "./understood.js";

/**
 * @typedef {import("./understood.js").Choice} Choice
 * @typedef {{title: string, date: string, rules: string, outcome: string, place: string, players: {name: string, total: number}[]}} Game
 * @typedef {{added: number, updated: number, known: number, unfinished: number, games: Game[], warnings: string[],
 *   belongings: boolean, import: number | null, understood: import("./understood.js").Understood | null}} Report
 */

const MOST_RETRIES = 15;
const GAMES_AT_ONCE = 20;

const page = find("#importing");
const form = /** @type {HTMLFormElement} */ (find("#upload"));
const picker = /** @type {HTMLInputElement} */ (find("[name=file]"));
const rules = /** @type {HTMLSelectElement} */ (find("[name=rules]"));
const confirm = /** @type {HTMLButtonElement} */ (find("#confirm"));
const preview = find("#preview");
/** What the preview shows, copied so that exactly this is imported even if the file changes on disk. @type {File[]} */
let previewed = [];
/** Her choices, tap by tap. @type {Choice[][]} */
let steps = [];
let gamesShown = GAMES_AT_ONCE;

/** @param {string} waiting what to say meanwhile @param {(waiting: string) => Promise<() => void>} action gives what to draw */
async function work(waiting, action) {
  picker.disabled = rules.disabled = true;
  setText(find("#working"), waiting);
  setAttributes(find("#progress"), { "data-shown": true });
  let draw = () => {};
  const refusal = await attempt(page, async () => {
    draw = await action(waiting);
  });
  draw();
  setText(find("#working"), "");
  setAttributes(find("#progress"), { "data-shown": steps.length > 0 });
  find("#take-back").hidden = !steps.length;
  picker.disabled = rules.disabled = false;
  return refusal;
}

/** @param {File} file @param {number} most */
function checkSize(file, most) {
  if (file.size > most) throw new Refused("file_too_large", { limit_kb: most / 1024 });
}

/** The file as one upload, or as several if it is a long backup or a large club's zip. @param {File} file */
async function uploadsOf(file) {
  try {
    const isZip = await mayBeArchive(file);
    if (isZip || (await mayBeBackup(file))) checkSize(file, MAX_BACKUP_BYTES);
    const slices = await (isZip ? slicesOfArchive(file) : slicesOf(file));
    if (slices) return slices;
    checkSize(file, Number(form.dataset.maxBytes));
    return [new File([await file.arrayBuffer()], file.name)];
  } catch (error) {
    if (isRefusal(error)) throw error;
    throw new Refusal("file_unreadable", _("The file has changed or cannot be read. Choose it again."));
  }
}

/** Send each upload in turn, and add up their reports. @param {string} path @param {string} waiting @param {Choice[][]} chosen */
async function send(path, waiting, chosen) {
  /** @type {Report[]} */
  const reports = [];
  for (const file of previewed) {
    if (previewed.length > 1)
      setText(find("#working"), `${waiting} ${reports.length + 1}/${previewed.length}`);
    const body = new FormData();
    const continues = reports.find((report) => report.import)?.import;
    body.set("file", file);
    body.set("rules", rules.value);
    // She has seen the faults, and the page says that their games stay out.
    body.set("decided", JSON.stringify({ choices: chosen.flat(), skip_faulty: true, continues }));
    // Hundreds of slices outrun what the server allows at once, and must not start over for that.
    const upload = () => request(path, { body, timeoutMs: FILE_TIMEOUT_MS });
    reports.push(await insisting(reports.length ? MOST_RETRIES : 0, upload));
  }
  const [all, ...others] = reports;
  for (const other of others) {
    for (const key of /** @type {const} */ (["added", "updated", "known", "unfinished"]))
      all[key] += other[key];
    if (all.unfinished)
      all.warnings = [_("Games left out because they are not over: {count}.", { count: all.unfinished })];
  }
  return all;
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
  preview.hidden ||= Boolean(file);
  const refusal = await work(_("Reading the file…"), async (waiting) => {
    if (file) [previewed, steps] = [await uploadsOf(file), []];
    const report = await send("/club/import/preview", waiting, chosen);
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

/** @param {Choice[]} choices */
function choose(choices) {
  read([...steps, choices]);
}

/** @param {Game} game @param {boolean} open whether it can still be left out */
function line({ title, date, rules, outcome, place, players }, open) {
  const scores = players.map(({ name, total }) =>
    element("span", {}, element("bdi", {}, name), " ", element("b", {}, number(total))),
  );
  const badge = { known: _("Already in the club"), updated: _("Correction") }[outcome];
  const head = element(
    "span",
    { class: "row" },
    element("b", {}, date),
    element("small", {}, [title, rules].filter(Boolean).join(" · ")),
    !!badge && element("span", { class: "badge" }, badge),
  );
  const leave = button(
    { class: "button quiet", "aria-label": _("Leave out this game") },
    () => choose([[place, "left_out"]]),
    "✕",
  );
  const known = outcome === "known";
  return element(
    "li",
    {},
    element(
      "div",
      { class: known && "known" },
      head,
      element("span", { class: "scores" }, ...scores),
      open && !known && leave,
    ),
  );
}

/** @param {Report} report */
function showGames(report) {
  const { games, added, updated, known, understood } = report;
  const showMore = () => {
    gamesShown *= 5;
    showGames(report);
  };
  const more =
    games.length > gamesShown ? [element("li", {}, button({}, showMore, _("Show more games")))] : [];
  const others = more.length ? 0 : added + updated + known - games.length;
  find("#games").replaceChildren(
    ...games.slice(0, gamesShown).map((game) => line(game, !!understood)),
    ...more,
  );
  setText(find("#more"), others ? ngettext("And {n} more game.", "And {n} more games.", others) : "");
  find("#listed").hidden = !games.length;
}

/** @param {Report} report @param {boolean} done */
function show(report, done) {
  const { added, updated, known, warnings, belongings, understood } = report;
  const news = done
    ? ngettext("{n} game added.", "{n} games added.", added)
    : ngettext("{n} new game.", "{n} new games.", added);
  const sentences = [
    added ? news : _("No new game."),
    updated &&
      ngettext(
        "{n} corrected game takes the place of its earlier version.",
        "{n} corrected games take the place of their earlier versions.",
        updated,
      ),
    known && ngettext("{n} was in the club already.", "{n} were in the club already.", known),
    belongings && _("The club's name, players and house rules come too, except where yours differ."),
  ];
  const asks = Boolean(understood?.notes.some(({ level }) => level === "question"));
  const faulty = understood?.faulty ?? 0;
  const leaves = ngettext(
    "{n} game has a fault, and will be left out.",
    "{n} games have faults, and will be left out.",
    faulty,
  );
  const waits = !done && Boolean(added || updated || belongings);
  setText(find("#file-name"), previewed[0].name);
  setText(find("#outcome"), sentences.filter(Boolean).join(" "));
  setText(find("#standing"), sentences[0] || "");
  find("#other-rules").hidden = done || !faulty;
  setText(find("#caveat"), asks ? _("Answer the questions above first.") : faulty ? leaves : "");
  find("#outcome").className = done ? "notice success" : "";
  find("#decisions").replaceChildren();
  find("#warnings").replaceChildren(
    ...(done ? [] : warnings).map((text) => element("li", { class: "notice" }, text)),
  );
  find("#understood").hidden = !understood;
  const titles = [...rules.options]
    .slice(1)
    .map(({ value, text }) => [`rules:${value.replace(/^house:/, "")}`, text]);
  if (understood) new FileView(understood, choose, Object.fromEntries(titles)).draw();
  showGames(done ? { ...report, games: [] } : report);
  confirm.hidden = !waits;
  confirm.disabled = asks;
  find("#onward").hidden = !(done || (known && !waits));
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

confirm.addEventListener("click", async () => {
  const refusal = await work(_("Adding the games…"), async (waiting) => {
    const report = await send("/club/import", waiting, steps);
    await listPast();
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
