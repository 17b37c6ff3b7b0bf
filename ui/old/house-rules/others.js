/** The rarer rules: Sec, the difference, and further Yams. */

import { element, find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { draft, labelOf, limits, secBoxes } from "./draft.js";
import { choiceField, field, numberInput } from "./fields.js";
import { drawLine } from "./lists.js";

/** @type {Record<string, string>} */
const SECS = { first_throw: _("Only the turn's first throw"), all_five: _("Any throw of all five dice") };
/** @type {[string | undefined, string][]} */
const JOKERS = [
  [undefined, _("No joker")],
  ["forced", _("Joker, in its face's box first")],
  ["free", _("Joker, in any box")],
];

/** @param {...(string | false | 0 | undefined)} parts */
const listed = (...parts) => parts.filter(Boolean).join(", ");

/** @param {[string, string]} box */
function cheatChip([name, label]) {
  const { rules } = draft;
  const box = element("input", { type: "checkbox", checked: rules.free_boxes.includes(name) });
  box.addEventListener("input", () => {
    rules.free_boxes = [
      ...rules.free_boxes.filter((other) => other !== name),
      ...(box.checked ? [name] : []),
    ];
  });
  return element("label", {}, box, element("span", {}, label));
}

function sec() {
  const { rules } = draft;
  const cheat = element(
    "fieldset",
    {},
    element("legend", {}, _("The official cheat")),
    element("small", {}, _("The Sec boxes that you choose here take any throw.")),
    element("div", { id: "cheat", class: "segments" }, ...secBoxes().map(cheatChip)),
  );
  return drawLine({
    id: "sec",
    title: () => _("The Sec column"),
    summary: () =>
      listed(
        SECS[rules.sec],
        secBoxes().some(([box]) => rules.free_boxes.includes(box)) && _("with the cheat"),
      ),
    fields: [
      choiceField(
        _("What counts as sec?"),
        Object.entries(SECS),
        rules.sec,
        (chosen) => (rules.sec = chosen),
      ),
      cheat,
    ],
  });
}

function difference() {
  const terms = (draft.rules.difference ??= {});
  /** @type {[string | undefined, string][]} */
  const factors = draft.rules.rows
    .filter((row) => !row.difference)
    .map((row) => [row.name, _("the points in “{row}”", { row: labelOf("rows", row) })]);
  return drawLine({
    id: "difference",
    title: () => _("Plus − Minus"),
    summary: () =>
      listed(
        terms.floor !== undefined && _("never below {n}", { n: terms.floor }),
        terms.times && `× ${new Map(factors).get(terms.times) ?? "?"}`,
      ) || _("as it is, even negative"),
    fields: [
      field(
        _("Lowest difference counted, if any"),
        numberInput(terms, "floor", -limits.floor, limits.floor, false),
      ),
      choiceField(
        _("Multiplied by"),
        [[undefined, _("nothing")], ...factors],
        terms.times,
        (times) => (terms.times = times),
      ),
    ],
  });
}

function furtherYams() {
  const { rules } = draft;
  return drawLine({
    id: "yams",
    title: () => _("A second Yam"),
    summary: () =>
      listed(
        new Map(JOKERS).get(rules.joker),
        rules.extra_yam && _("{n} points more", { n: rules.extra_yam }),
      ),
    fields: [
      element(
        "small",
        {},
        _(
          "For a sheet of one column. Once the Yam box is written, a joker also counts as a Full or a straight.",
        ),
      ),
      choiceField(_("Joker"), JOKERS, rules.joker, (joker) => (rules.joker = joker)),
      field(_("Points for each extra Yam, if any"), numberInput(rules, "extra_yam", 0, limits.points, false)),
    ],
  });
}

export function showOthers() {
  const { columns, rows } = draft.rules;
  const lines = [
    columns.some((column) => column.sec) && sec(),
    rows.some((row) => row.difference) && difference(),
    furtherYams(),
  ];
  find("#others").replaceChildren(...lines.filter((line) => line !== false));
}
