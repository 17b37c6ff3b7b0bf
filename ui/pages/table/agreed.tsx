/** What this table has agreed on: its rules and its settings, in words. */

import { ask } from "../../lib/dialog.tsx";
import { _ } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { Gestures, RulesText } from "../../lib/rules-text.tsx";
import type { State } from "./state.ts";
import { table } from "./table.ts";

function clockSentences({ settings, allowance_ms }: State) {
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

export function settingsInWords(state: State) {
  const { dice, order, auto_throw, hints } = state.settings;
  const app = dice === "app";
  const sentences = [
    app ? _("The app throws the dice.") : _("You throw real dice, and the app keeps the sheet."),
    state.seed && _("Everyone gets the same dice, the queen too. Only your first try counts."),
    !state.seed && (order === "race" ? _("Everyone plays at once.") : _("Players take turns.")),
    ...clockSentences(state),
    app && auto_throw && _("A turn's first throw is automatic."),
    app && hints && _("Hints are allowed, but a game in which one is used does not count for the club."),
  ];
  return sentences.filter(Boolean).join(" ");
}

function showRules() {
  const { kit, state } = table;
  ask("rules", kit.words.title, () => (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll the dialog. */}
      <p class="notice settings" tabIndex={0}>
        {settingsInWords(state)}
      </p>
      <RulesText kit={kit} heading="h3" />
      <Gestures kit={kit} heading="h3" />
    </>
  ));
}

export function RulesButton({ quiet }: { quiet?: boolean }) {
  return (
    <button type="button" class={quiet ? "button quiet" : "button"} data-opens="rules" onClick={showRules}>
      <Icon name="book" />
      {_("Rules")}
    </button>
  );
}
