/** Importing a file. It is sent once for the preview and again for good, so the server keeps nothing in between. */

import { Refusal, request } from "../shared/api.js";
import { element, find, setText } from "../shared/dom.js";
import { _, ngettext, number } from "../shared/i18n.js";
import { attempt } from "./actions.js";

/**
 * @typedef {{title: string, date: string, rules: string, new: boolean, players: {name: string, total: number}[]}} Game
 * @typedef {{added: number, known: number, games: Game[], warnings: string[], belongings: boolean}} Report
 */

const TIMEOUT_MS = 240_000;

const form = /** @type {HTMLFormElement} */ (find("#upload"));
const picker = /** @type {HTMLInputElement} */ (find("[name=file]"));
const rules = /** @type {HTMLSelectElement} */ (find("[name=rules]"));
const preview = find("#preview");
/** What the preview shows, copied so that exactly this is imported even if the file changes on disk. */
let previewed = new FormData();

/** @param {string} waiting what to say meanwhile @param {() => Promise<void>} action */
async function work(waiting, action) {
  preview.hidden = picker.disabled = rules.disabled = true;
  setText(find("#working"), waiting);
  await attempt(form, action);
  setText(find("#working"), "");
  picker.disabled = rules.disabled = false;
}

/** @param {File} file */
async function copyOf(file) {
  const most = Number(form.dataset.maxBytes);
  if (file.size > most) throw new Refusal("file_too_large", _("The file is too large: the limit is {limit_kb} KB.", { limit_kb: most / 1024 }));
  try {
    return new File([await file.arrayBuffer()], file.name);
  } catch {
    throw new Refusal("file_unreadable", _("The file has changed or cannot be read. Choose it again."));
  }
}

/** @param {Game} game */
function line(game) {
  const scores = game.players.map(({ name, total }) => element("span", {}, element("bdi", {}, name), " ", element("b", {}, number(total))));
  const head = element(
    "span",
    { class: "row" },
    element("b", {}, game.date),
    element("small", {}, [game.title, game.rules].filter(Boolean).join(" · ")),
    !game.new && element("span", { class: "badge" }, _("Already in the club")),
  );
  return element("li", {}, element("div", { class: !game.new && "known" }, head, element("span", { class: "scores" }, ...scores)));
}

/** @param {Report} report @param {boolean} done */
function show({ added, known, games, warnings, belongings }, done) {
  const news = done ? ngettext("{n} game added.", "{n} games added.", added) : ngettext("{n} new game.", "{n} new games.", added);
  const sentences = [
    added ? news : _("No new game."),
    known && ngettext("{n} was in the club already.", "{n} were in the club already.", known),
    belongings && _("The club's name, players and house rules come too, except where yours differ."),
  ];
  const others = added + known - games.length;
  const waits = !done && Boolean(added || belongings);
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
  work(_("Reading the file…"), async () => {
    previewed = new FormData();
    previewed.set("file", await copyOf(file));
    previewed.set("rules", rules.value);
    show(await request("/club/import/preview", { body: previewed, timeoutMs: TIMEOUT_MS }), false);
  });
});

find("#confirm").addEventListener("click", () =>
  work(_("Adding the games…"), async () => show(await request("/club/import", { body: previewed, timeoutMs: TIMEOUT_MS }), true)),
);
