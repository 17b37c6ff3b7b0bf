/** The second question: which game? */

import { useSignal } from "@preact/signals";
import { _, ngettext } from "../../lib/i18n.ts";
import type { Kit } from "../../lib/kit.ts";
import { alone } from "../../lib/presence.ts";
import { choices, choose, chosenKit, hasWholeOffer, offer, rememberChoices } from "./choices.ts";

const FIRST = ["reines", "classique"];

const LINES: Record<string, string | undefined> = {
  reines: _("Four columns, for keen players"),
  classique: _("The family's sheet, one column each"),
  complexe: _("The queens' Yam, without their cheat"),
  simple: _("The Libre column alone, in 12 turns"),
  sommes: _("Four columns, and each figure adds its dice"),
  yatzy: _("The Scandinavian sheet, with pairs"),
  cinq: _("Yam with sums, and a fifth column to announce"),
  yamb: _("From the Balkans: four columns, one of them announced"),
  americain: _("The classic game, with a joker and 100 for an extra Yam"),
};

function lineOn(kit: Kit) {
  if (offer.value.builtIn.includes(kit)) return LINES[kit.layout.name];
  return ngettext("House rules, with {n} column", "House rules, with {n} columns", kit.layout.columns.length);
}

function GameChoice({ kit }: { kit: Kit }) {
  const { name } = kit.layout;
  function pick() {
    choose({ rules: name });
    rememberChoices();
  }
  return (
    <label class="game">
      <input type="radio" name="rules" value={name} checked={kit === chosenKit.value} onChange={pick} />
      <span>
        <b>{kit.words.title}</b> <small>{lineOn(kit)}</small>
      </span>
    </label>
  );
}

export function Games() {
  const { builtIn, house } = offer.value;
  const showsAll = useSignal(false);
  const first = builtIn.filter((kit) => FIRST.includes(kit.layout.name));
  const others = [...house, ...builtIn.filter((kit) => !first.includes(kit))];
  function showAll() {
    showsAll.value = true;
  }
  return (
    <fieldset id="which-game">
      <legend>{_("Which game?")}</legend>
      {[...first, ...others.filter((kit) => showsAll.value || kit === chosenKit.value)].map((kit) => (
        <GameChoice key={kit} kit={kit} />
      ))}
      {hasWholeOffer.value && !chosenKit.value && (
        <p class="notice">
          {_("There is no game named “{name}” here. Choose another.", { name: choices.value.rules })}
        </p>
      )}
      {!showsAll.value && (
        <button id="other-games" type="button" class="button quiet" onClick={showAll}>
          {_("Other games…")}
        </button>
      )}
      {showsAll.value && !alone.value && (
        <a class="button quiet" href="/house-rules">
          {_("Set your own house rules")}
        </a>
      )}
    </fieldset>
  );
}
