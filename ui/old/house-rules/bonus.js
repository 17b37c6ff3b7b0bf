/** The form's bonus. */

import { element, find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { draft, limits, usual } from "./draft.js";
import { checkField, entryFields, field, numberInput, pair } from "./fields.js";
import { drawLine } from "./lists.js";

/** @import { Bonus, Step } from "./draft.js" */

const USUAL_STEP = 10;

/** What ticking the box again brings back. */
let lastBonus = usual.bonus;

/** @param {Step} step @param {number} reachable @param {number} least */
function stepFields(step, reachable, least = 1) {
  return [
    field(_("Total to reach"), numberInput(step, "threshold", 1, reachable)),
    field(_("Points won"), numberInput(step, "points", least, limits.points)),
  ];
}

/** @param {Bonus} bonus @param {number} reachable */
function growth(bonus, reachable) {
  const steps = (bonus.steps ??= []);
  const last = steps.at(-1) ?? bonus;
  const next = {
    threshold: Math.min(last.threshold + USUAL_STEP, reachable),
    points: last.points + USUAL_STEP,
  };
  const summary = () => [
    ...steps.map(({ points, threshold }) =>
      _("{points} if ≥ {threshold}", { points: points || 0, threshold: threshold || 0 }),
    ),
    ...(bonus.per_point
      ? [_("+{n} for each point past {threshold}", { n: bonus.per_point, threshold: bonus.threshold || 0 })]
      : []),
  ];
  return drawLine({
    id: "growth",
    title: () => _("A bonus that grows"),
    summary: () => summary().join(", ") || _("no"),
    fields: [
      ...entryFields(
        steps,
        (step) => stepFields(step, reachable),
        _("A higher step"),
        steps.length < limits.steps && next,
      ),
      field(
        _("Points for each point past the total to reach"),
        numberInput(bonus, "per_point", 0, limits.per_point, false),
      ),
    ],
  });
}

export function showBonus() {
  const { bonus, rows } = draft.rules;
  const reachable = rows.reduce((sum, row) => sum + 5 * (row.face ?? 0), 0);
  lastBonus = bonus || lastBonus;
  const wanted = checkField(
    _("Bonus for rows 1 to 6"),
    Boolean(bonus),
    (checked) => (draft.rules.bonus = checked && lastBonus),
  );
  const terms = bonus && [
    pair(...stepFields(bonus, reachable, 0)),
    element("ul", { class: "plain items" }, growth(bonus, reachable)),
  ];
  find("#bonus").hidden = !reachable;
  find("#bonus").replaceChildren(element("h2", {}, wanted), ...(terms || []));
}
