/** One player's part of a review. */

import { RuleSet } from "../engine/rules/ruleset.js";
import { Sheet } from "../engine/rules/sheet.js";
import { dice } from "../shared/dice.js";
import { element } from "../shared/dom.js";
import { _, number, signed } from "../shared/i18n.js";
import { describe } from "../shared/options.js";
import { drawFilledSheet } from "../shared/sheet.js";
import { PARTS, wholeParts } from "./verdict.js";

/** @import { Kit } from "../shared/kit.js" */
/** @import { Mistake, Review } from "./verdict.js" */

const ALWAYS_SHOWN = ["expected", "luck", "mistakes"];
const PART_LABELS = {
  expected: _("Expected score"),
  luck: _("Luck"),
  mistakes: _("Mistakes"),
  skips: _("Skipped turns"),
  unplayed: _("Turns not played"),
  approximation: _("Approximation"),
};
/** @type {Record<string, string>} */
const VERDICT_LABELS = {
  unlucky: _("Unlucky"),
  bad_faith: _("In bad faith"),
  lucky: _("Lucky"),
  ordinary: _("Ordinary luck"),
  left: _("Did not finish"),
};

/** @param {string} label @param {number} value @param {boolean} isChange */
function line(label, value, isChange) {
  const tone = isChange && value ? (value > 0 ? " gain" : " loss") : "";
  const cell = element("td", { class: `number${tone}` }, tone ? signed(value) : number(value));
  return element("tr", {}, element("th", { scope: "row" }, label), cell);
}

/** @param {Kit} kit @param {Mistake} mistake */
function mistakeLine(kit, mistake) {
  const { played, better, turn, sheet } = mistake;
  const cost = element("b", { class: "loss" }, number(played.expected - better.expected, 1));
  const when = _("Turn {turn}, throw {throw}", { turn, throw: mistake.throw });
  /** @param {string} label @param {Element} move */
  const labelled = (label, move) =>
    element("span", { class: "move" }, element("small", {}, label), " ", move);
  const summary = element(
    "summary",
    {},
    element("span", { class: "row spread" }, dice([...mistake.dice].sort()), cost),
    labelled(_("Played"), element("span", {}, ...describe(kit, played))),
    labelled(_("Better"), element("b", { class: "gain" }, ...describe(kit, better))),
    element("small", { class: "when" }, `${when} · `, element("u", {}, _("see the sheet"))),
  );
  const details = element("details", {}, summary);
  const showSheet = () => details.append(drawFilledSheet(kit, sheet, Sheet.of(new RuleSet(kit.data), sheet)));
  details.addEventListener("toggle", showSheet, { once: true });
  return element("li", {}, details);
}

/** @param {Kit} kit @param {Review} review @param {number} index */
export function playerCard(kit, { seats }, index) {
  const [seat, everyones] = [seats[index], seats.map(wholeParts)];
  const shown = PARTS.filter((part) => ALWAYS_SHOWN.includes(part) || everyones.some((parts) => parts[part]));
  const lines = shown.map((part) => line(PART_LABELS[part], everyones[index][part], part !== "expected"));
  const badge = element("span", { class: `badge ${seat.verdict}` }, VERDICT_LABELS[seat.verdict]);
  const worst = seat.worst.map((mistake) => mistakeLine(kit, mistake));
  return element(
    "section",
    { class: "card player", "data-series": index + 1 },
    element("div", { class: "row spread" }, element("h2", { class: "name" }, seat.name), badge),
    element(
      "table",
      { class: "data split" },
      element("tbody", {}, ...lines),
      element("tfoot", {}, line(_("Final score"), seat.total, false)),
    ),
    ...(worst.length
      ? [element("h3", {}, _("Worst decisions")), element("ol", { class: "plain mistakes" }, ...worst)]
      : [element("p", { class: "muted" }, _("No mistake worth a word."))]),
  );
}
