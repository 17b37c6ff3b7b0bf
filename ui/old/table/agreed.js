/** What this table has agreed on: its rules and its settings, in words. */

import { titleOf } from "../challenge/words.js";
import { find, findAll, setAttributes, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { rulesText } from "../shared/rules-text.js";
import { toast } from "../shared/toast.js";
import { isOver } from "./state.js";

/** @import { State } from "./state.js" */
/** @import { Table } from "./table.js" */

/** @param {State} state */
function clockSentences({ settings, allowance_ms }) {
  if (!allowance_ms) return [_("There is no clock.")];
  const n = allowance_ms / 1000;
  return [
    settings.dice === "real"
      ? _("The clock rings after {n} s; anyone may then skip the slow player.", { n })
      : _("After {n} s without a throw or an entry, the turn is skipped.", { n }),
    settings.on_timeout === "strike"
      ? _("A skip strikes a box.")
      : _("A skipped turn is caught up at the end."),
    _("Two skips in a row start a break."),
  ];
}

/** @param {State} state */
function sentences(state) {
  const { dice, order, auto_throw, hints } = state.settings;
  const app = dice === "app";
  return [
    app ? _("The app throws the dice.") : _("You throw real dice, and the app keeps the sheet."),
    state.seed && _("Everyone gets the same dice, the queen too. Only your first try counts."),
    !state.seed && (order === "race" ? _("Everyone plays at once.") : _("Players take turns.")),
    ...clockSentences(state),
    app && auto_throw && _("A turn's first throw is automatic."),
    app && hints && _("Hints are allowed, but a game in which one is used does not count for the club."),
  ].filter(Boolean);
}

/** @param {Table} table */
export function mountAgreed(table) {
  const title = document.title;
  table.on("ready", () => {
    const { kit, state } = table;
    for (const place of findAll("h1, #agreed h2, #rules-title")) setText(place, kit.words.title);
    find("#rules .settings").after(...rulesText(kit, "h3"));
    find("#on-announcing").hidden = !kit.layout.columns.some(({ announce }) => announce);
    if (state.seed && !state.seats[0].step && !isOver(state))
      toast(`${titleOf({ seed: state.seed, rules: state.rules })} · ${_("Same dice for all")}`);
    setAttributes(find("#game"), { "data-dice": state.settings.dice, "data-watching": !table.link.id });
  });
  table.on("change", () => {
    const { kit, state } = table;
    // The lobby has changed the rules, from which the whole page is drawn.
    if (state.fingerprint !== kit.layout.fingerprint || state.rules !== kit.layout.name) location.reload();
    for (const place of findAll(".settings")) setText(place, sentences(state).join(" "));
    const up = table.onTurn && table.mine.length < table.state.seats.length;
    const wanted = [up && _("Your turn"), kit.words.title, title].filter(Boolean).join(" · ");
    if (document.title !== wanted) document.title = wanted;
  });
}
