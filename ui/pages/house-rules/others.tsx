/** The rarer rules: Sec, the difference, and further Yams. */

import { _ } from "../../lib/i18n.ts";
import { draft, edit, labelOf, limits, secBoxes } from "./draft.ts";
import { ChoiceField, NumberField } from "./fields.tsx";
import { Line } from "./lists.tsx";

type Choices = [string | undefined, string][];

const SECS: Record<string, string> = {
  first_throw: _("Only the turn's first throw"),
  all_five: _("Any throw of all five dice"),
};
const JOKERS: Choices = [
  [undefined, _("No joker")],
  ["forced", _("Joker, in its face's box first")],
  ["free", _("Joker, in any box")],
];

const listed = (...parts: unknown[]) => parts.filter(Boolean).join(", ");

function Sec() {
  const { rules } = draft;
  const isFree = (box: string) => rules.free_boxes.includes(box);
  function toggle(box: string) {
    rules.free_boxes = isFree(box)
      ? rules.free_boxes.filter((other) => other !== box)
      : [...rules.free_boxes, box];
  }
  const summary = listed(SECS[rules.sec], secBoxes().some(([box]) => isFree(box)) && _("with the cheat"));
  return (
    <Line id="sec" title={_("The Sec column")} summary={summary}>
      <ChoiceField
        label={_("What counts as sec?")}
        choices={Object.entries(SECS)}
        chosen={rules.sec}
        of={rules}
        sets={(sec) => ({ sec })}
      />
      <fieldset>
        <legend>{_("The official cheat")}</legend>
        <small>{_("The Sec boxes that you choose here take any throw.")}</small>
        <div id="cheat" class="segments">
          {secBoxes().map(([box, label]) => (
            <label>
              <input type="checkbox" checked={isFree(box)} onChange={() => edit(() => toggle(box))} />
              <span>{label}</span>
            </label>
          ))}
        </div>
      </fieldset>
    </Line>
  );
}

function Difference() {
  draft.rules.difference ??= {};
  const terms = draft.rules.difference;
  const factors: Choices = draft.rules.rows
    .filter((row) => !row.difference)
    .map((row) => [row.name, _("the points in “{row}”", { row: labelOf("rows", row) })]);
  const summary = listed(
    terms.floor !== undefined && _("never below {n}", { n: terms.floor }),
    terms.times && `× ${new Map(factors).get(terms.times) ?? "?"}`,
  );
  return (
    <Line id="difference" title={_("Plus − Minus")} summary={summary || _("as it is, even negative")}>
      <NumberField
        label={_("Lowest difference counted, if any")}
        of={terms}
        name="floor"
        min={-limits.floor}
        max={limits.floor}
        optional
      />
      <ChoiceField
        label={_("Multiplied by")}
        choices={[[undefined, _("nothing")], ...factors]}
        chosen={terms.times}
        of={terms}
        sets={(times) => ({ times })}
      />
    </Line>
  );
}

function FurtherYams() {
  const { rules } = draft;
  const summary = listed(
    new Map(JOKERS).get(rules.joker),
    rules.extra_yam && _("{n} points more", { n: rules.extra_yam }),
  );
  return (
    <Line id="yams" title={_("A second Yam")} summary={summary}>
      <small>
        {_(
          "For a sheet of one column. Once the Yam box is written, a joker also counts as a Full or a straight.",
        )}
      </small>
      <ChoiceField
        label={_("Joker")}
        choices={JOKERS}
        chosen={rules.joker}
        of={rules}
        sets={(joker) => ({ joker })}
      />
      <NumberField
        label={_("Points for each extra Yam, if any")}
        of={rules}
        name="extra_yam"
        min={0}
        max={limits.points}
        optional
      />
    </Line>
  );
}

export function OthersCard() {
  const { columns, rows } = draft.rules;
  return (
    <section class="card">
      <h2>{_("Other rules")}</h2>
      <ul id="others" class="plain items">
        {columns.some((column) => column.sec) && <Sec />}
        {rows.some((row) => row.difference) && <Difference />}
        <FurtherYams />
      </ul>
    </section>
  );
}
