/** One player's part of a review. */

import { moment } from "../coach/board.js";
import { button, element } from "../shared/dom.js";
import { _, ngettext, number, signed } from "../shared/i18n.js";
import { account, costOf } from "./replay.js";
import { KIND_LABELS, PARTS, wholeKinds, wholeParts, VISIBLE_COST } from "./verdict.js";

/** @import { Kit } from "../shared/kit.js" */
/** @import { Decision, Review, SeatReview } from "./verdict.js" */

/** @type {Record<string, string>} */
const GRADE_LABELS = {
  A: _("Worthy of the Queen"),
  B: _("As good as the Expert"),
  C: _("As good as the Regular"),
  D: _("As good as the Novice"),
  E: _("Still learning"),
};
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

/** The mistakes again, by kind. @param {SeatReview} seat */
function kindLines(seat) {
  const lost = wholeKinds(seat);
  return Object.entries(KIND_LABELS).flatMap(([kind, label]) => {
    const count = seat.decisions.filter((decision) => decision.kind === kind).length;
    const heading = element("th", { scope: "row" }, `${label} (${count})`);
    return lost[kind]
      ? [element("tr", { class: "kind" }, heading, element("td", { class: "number" }, number(lost[kind])))]
      : [];
  });
}

/** @param {SeatReview} seat */
function gradeLine({ grade, lost_per_decision: lost = 0 }) {
  if (!grade) return null;
  const measure = element("small", {}, _("points lost per decision: {lost}", { lost: number(lost, 2) }));
  return element(
    "p",
    { class: "grade", "data-grade": grade },
    element("b", {}, grade),
    " ",
    element("span", {}, GRADE_LABELS[grade]),
    " ",
    measure,
  );
}

/** @param {SeatReview} seat */
function gamblesLine({ decisions }) {
  const gambles = decisions.filter((each) => each.kind === "gamble" && costOf(each) >= VISIBLE_COST);
  const cost = number(
    gambles.reduce((total, gamble) => total - costOf(gamble), 0),
    1,
  );
  const text = ngettext(
    "{n} right gamble: it gave up points ({cost}, counted with luck) for a better chance to win.",
    "{n} right gambles: they gave up points ({cost}, counted with luck) for a better chance to win.",
    gambles.length,
    { cost },
  );
  return gambles.length > 0 && element("small", { class: "gambles" }, text);
}

/** @param {Kit} kit @param {Decision} mistake @param {() => void} replay */
function mistakeLine(kit, mistake, replay) {
  const when = element("small", {}, `${moment(kit, mistake)} · `, element("u", {}, _("see the sheet")));
  return element("li", {}, button({ class: null }, replay, ...account(kit, mistake), when));
}

/** @param {Kit} kit @param {Review} review @param {number} index @param {(seat: number, decision: Decision) => void} replay */
export function playerCard(kit, { seats }, index, replay) {
  const [seat, everyones] = [seats[index], seats.map(wholeParts)];
  const shown = PARTS.filter((part) => ALWAYS_SHOWN.includes(part) || everyones.some((parts) => parts[part]));
  const lines = shown.flatMap((part) => [
    line(PART_LABELS[part], everyones[index][part], part !== "expected"),
    ...(part === "mistakes" ? kindLines(seat) : []),
  ]);
  const remarks = [VERDICT_LABELS[seat.verdict], ...(seat.hinted ? [_("with hints")] : [])];
  const badge = element("span", { class: `badge ${seat.verdict}` }, remarks.join(" · "));
  const worst = seat.worst.map((mistake) => mistakeLine(kit, mistake, () => replay(index, mistake)));
  const list = element("ol", { class: "plain mistakes" }, ...worst);
  return element(
    "section",
    { class: "card player", "data-series": index + 1 },
    element("div", { class: "row spread" }, element("h2", { class: "name" }, seat.name), badge),
    gradeLine(seat),
    element(
      "table",
      { class: "data split" },
      element("tbody", {}, ...lines),
      element("tfoot", {}, line(_("Final score"), seat.total, false)),
    ),
    gamblesLine(seat),
    worst.length
      ? element("details", { open: seats.length === 1 }, element("summary", {}, _("Worst decisions")), list)
      : element("p", { class: "muted" }, _("No mistake worth a word.")),
  );
}
