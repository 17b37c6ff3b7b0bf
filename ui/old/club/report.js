/** What an import would bring, or has brought. */

import { button, element, find, setText } from "../shared/dom.js";
import { _, ngettext, number } from "../shared/i18n.js";
import { FileView } from "./understood.js";

/** @import { Choice, Understood } from "./understood.js" */

/**
 * @typedef {{title: string, date: string, rules: string, outcome: string, place: string, players: {name: string, total: number}[]}} Game
 * @typedef {{added: number, updated: number, known: number, unfinished: number, games: Game[], warnings: string[],
 *   belongings: boolean, import: number | null, understood: Understood | null}} Report
 * @typedef {(choices: Choice[]) => void} Choose
 */

/** @type {HTMLSelectElement} */
const rules = find("[name=rules]");
/** @type {HTMLButtonElement} */
const confirm = find("#confirm");
let gamesShown = 20;

/** @param {Game} game @param {Choose | null} choose if it can still be left out */
function line({ title, date, rules, outcome, place, players }, choose) {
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
    () => choose?.([[place, "left_out"]]),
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
      choose && !known && leave,
    ),
  );
}

/** @param {Report} report @param {Choose} choose */
function showGames(report, choose) {
  const { games, added, updated, known, understood } = report;
  const showMore = () => {
    gamesShown *= 5;
    showGames(report, choose);
  };
  const more =
    games.length > gamesShown ? [element("li", {}, button({}, showMore, _("Show more games")))] : [];
  const others = more.length ? 0 : added + updated + known - games.length;
  find("#games").replaceChildren(
    ...games.slice(0, gamesShown).map((game) => line(game, understood && choose)),
    ...more,
  );
  setText(find("#more"), others ? ngettext("And {n} more game.", "And {n} more games.", others) : "");
  find("#listed").hidden = !games.length;
}

/** @param {Report} report @param {boolean} done @param {Choose} choose */
export function showReport(report, done, choose) {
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
  showGames(done ? { ...report, games: [] } : report, choose);
  confirm.hidden = !waits;
  confirm.disabled = asks;
  find("#onward").hidden = !(done || (known && !waits));
}
