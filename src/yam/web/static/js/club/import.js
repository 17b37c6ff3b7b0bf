/** Importing a file. It is sent once for the preview and again for good, so the server keeps nothing in between. */

import { Refusal, request } from "../shared/api.js";
import { element, find, setText } from "../shared/dom.js";
import { _, ngettext, number } from "../shared/i18n.js";
import { attempt } from "./actions.js";
import { MAX_BACKUP_BYTES, mayBeBackup, slicesOf } from "./backup.js";

/**
 * @typedef {{title: string, date: string, rules: string, new: boolean, players: {name: string, total: number}[]}} Game
 * @typedef {{added: number, updated: number, known: number, unfinished: number, games: Game[], warnings: string[], belongings: boolean}} Report
 */

const TIMEOUT_MS = 240_000;

const form = /** @type {HTMLFormElement} */ (find("#upload"));
const picker = /** @type {HTMLInputElement} */ (find("[name=file]"));
const rules = /** @type {HTMLSelectElement} */ (find("[name=rules]"));
const preview = find("#preview");
/** What the preview shows, copied so that exactly this is imported even if the file changes on disk. @type {File[]} */
let previewed = [];

/** @param {string} waiting what to say meanwhile @param {(waiting: string) => Promise<void>} action */
async function work(waiting, action) {
  preview.hidden = picker.disabled = rules.disabled = true;
  setText(find("#working"), waiting);
  await attempt(form, () => action(waiting));
  setText(find("#working"), "");
  picker.disabled = rules.disabled = false;
}

/** @param {File} file @param {number} most */
function checkSize(file, most) {
  if (file.size > most)
    throw new Refusal(
      "file_too_large",
      _("The file is too large: the limit is {limit_kb} KB.", { limit_kb: most / 1024 }),
    );
}

/** The file as one upload, or as several if it is a long backup. @param {File} file */
async function uploadsOf(file) {
  try {
    if (await mayBeBackup(file)) checkSize(file, MAX_BACKUP_BYTES);
    const slices = await slicesOf(file);
    if (slices) return slices;
    checkSize(file, Number(form.dataset.maxBytes));
    return [new File([await file.arrayBuffer()], file.name)];
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("file_unreadable", _("The file has changed or cannot be read. Choose it again."));
  }
}

/** Send each upload in turn, and add up their reports. @param {string} path @param {string} waiting */
async function send(path, waiting) {
  /** @type {Report[]} */
  const reports = [];
  for (const file of previewed) {
    if (previewed.length > 1)
      setText(find("#working"), `${waiting} ${reports.length + 1}/${previewed.length}`);
    const body = new FormData();
    body.set("file", file);
    body.set("rules", rules.value);
    reports.push(await request(path, { body, timeoutMs: TIMEOUT_MS }));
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

/** @param {Game} game */
function line(game) {
  const scores = game.players.map(({ name, total }) =>
    element("span", {}, element("bdi", {}, name), " ", element("b", {}, number(total))),
  );
  const head = element(
    "span",
    { class: "row" },
    element("b", {}, game.date),
    element("small", {}, [game.title, game.rules].filter(Boolean).join(" · ")),
    !game.new && element("span", { class: "badge" }, _("Already in the club")),
  );
  return element(
    "li",
    {},
    element("div", { class: !game.new && "known" }, head, element("span", { class: "scores" }, ...scores)),
  );
}

/** @param {Report} report @param {boolean} done */
function show({ added, updated, known, games, warnings, belongings }, done) {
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
  const others = added + updated + known - games.length;
  const waits = !done && Boolean(added || updated || belongings);
  setText(find("#outcome"), sentences.filter(Boolean).join(" "));
  find("#outcome").className = done ? "notice success" : "";
  find("#warnings").replaceChildren(...warnings.map((text) => element("li", { class: "notice" }, text)));
  find("#games").replaceChildren(...games.map(line));
  setText(find("#more"), others ? ngettext("And {n} more game.", "And {n} more games.", others) : "");
  find("#confirm").hidden = !waits;
  find("#onward").hidden = waits;
  preview.hidden = false;
  find("h2", preview).focus();
  preview.scrollIntoView();
}

// Otherwise choosing the same file again, once corrected, would change nothing.
picker.addEventListener("click", () => {
  picker.value = "";
});

form.addEventListener("change", () => {
  const file = picker.files?.[0];
  if (!file) return;
  work(_("Reading the file…"), async (waiting) => {
    previewed = await uploadsOf(file);
    show(await send("/club/import/preview", waiting), false);
  });
});

find("#confirm").addEventListener("click", () =>
  work(_("Adding the games…"), async (waiting) => show(await send("/club/import", waiting), true)),
);
