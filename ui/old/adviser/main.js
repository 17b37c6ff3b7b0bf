/** The adviser: after each change, add up the sheet and ask what to do with the dice. */

import { adviceOn, positionOf } from "../coach/positions.js";
import { RuleSet } from "../../engine/rules/ruleset.js";
import { Sheet } from "../../engine/rules/sheet.js";
import { Solitaire } from "../../engine/rules/solitaire.js";
import { button, find } from "../shared/dom.js";
import { _, ngettext, number } from "../shared/i18n.js";
import { recall, remember } from "../shared/memory.js";
import { pickRules } from "../shared/offer.js";
import { PASSING, Refusal, worded } from "../shared/refusals.js";
import { showSums } from "../shared/sheet.js";
import { toast } from "../shared/toast.js";
import { showEntry } from "./entry.js";
import { showExtras } from "./extras.js";
import { lentPosition } from "./lent.js";
import { showOptions } from "./options.js";
import {
  DICE,
  NEW_TURN,
  borrow,
  canUndo,
  changes,
  inHand,
  position,
  recallPosition,
  step,
  undo,
} from "./position.js";
import { mountSheet, showBoxes } from "./sheet.js";
import { showTarget } from "./target.js";

const lent = await lentPosition();
const kit = lent?.kit ?? (await pickRules(recall("adviser.rules", "")));
if (!lent) remember("adviser.rules", kit.layout.name);
const rules = new RuleSet(kit.data);
const [prompt, notice] = [find("#prompt"), find("#refusal")];
let latest = 0;

/** @param {Sheet} sheet @param {number} missing */
function instruction(sheet, missing) {
  if (sheet.finished) return _("The sheet is full: {total} points.", { total: number(sheet.total) });
  if (missing === DICE) return _("Tap the five dice that you threw.");
  return missing ? ngettext("Tap {n} more die.", "Tap {n} more dice.", missing) : _("The queen is thinking…");
}

/** Answers that come after a newer change are dropped. @param {() => boolean} isStale */
async function ask(isStale) {
  const { dice, throw: throws, sec, announced, target } = position();
  showSums(find(".sheet"), null);
  // Boxes that an edit of the rules has removed are kept, in case they come back.
  const written = Object.entries(position().sheet).filter(
    ([key]) => kit.boxes.has(key) || (key === "extra_yams" && kit.layout.extra_yam),
  );
  const sheet = Sheet.of(rules, Object.fromEntries(written));
  showSums(find(".sheet"), sheet);
  prompt.textContent = instruction(sheet, DICE - dice.length);
  if (dice.length < DICE || sheet.finished) return;
  const asked = Solitaire.at(sheet, dice, throws, sec, announced);
  inHand.extraYam = asked.extraYam;
  showBoxes(kit, asked.legal);
  const known = positionOf({ ...position(), sheet: sheet.toObject(), sec: asked.sec });
  const advice = await adviceOn(kit, { ...known, ...(typeof target === "number" && { target }) });
  if (isStale()) return;
  showOptions(kit, advice);
  showBoxes(kit, asked.legal, advice.options[0]);
  prompt.textContent = _("Tap the choice that you make.");
}

async function refresh() {
  const mine = ++latest;
  showEntry(kit.layout);
  showExtras(kit);
  showTarget();
  showOptions(kit, null);
  showBoxes(kit, {});
  notice.replaceChildren();
  find("#undo").toggleAttribute("disabled", !canUndo());
  try {
    await ask(() => mine !== latest);
  } catch (error) {
    const refusal = worded(error, kit);
    if (mine === latest) showRefused(refusal);
  }
}

/** An impossible sheet is kept, since copying Montée from the top passes through some. @param {Refusal} refusal */
function showRefused({ code, message }) {
  prompt.textContent = "";
  notice.replaceChildren(message, ...(PASSING.includes(code) ? [button({}, refresh, _("Try again"))] : []));
  if (notice.getBoundingClientRect().top < 0) toast(message, "error");
}

mountSheet(kit);
changes.addEventListener("change", refresh);
find("#undo").addEventListener("click", undo);
find("#restart").addEventListener("click", () => {
  step({ sheet: {}, target: null, ...NEW_TURN });
  scrollTo(0, 0);
});
find("#lent").hidden = !lent;
find("#rules-picker").hidden = Boolean(lent);
if (lent) borrow(lent.position);
else recallPosition(kit.layout);
// The solver takes seconds to wake: let it do so while the first dice are being entered.
if (!lent) adviceOn(kit, { sheet: {}, dice: [1, 2, 3, 4, 5], throw: 1, sec: true }).catch(() => {});
