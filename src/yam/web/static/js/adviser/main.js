/** The adviser: after each change, ask the server what the sheet adds up to and what to do with the dice. */

import { Refusal, request } from "../shared/api.js";
import { button, find } from "../shared/dom.js";
import { _, ngettext, number } from "../shared/i18n.js";
import { pickRules } from "../shared/offer.js";
import { showSums } from "../shared/sheet.js";
import { toast } from "../shared/toast.js";
import { showEntry } from "./entry.js";
import { showOptions } from "./options.js";
import { DICE, NEW_TURN, canUndo, changes, position, recallPosition, step, undo } from "./position.js";
import { mountSheet, showBoxes } from "./sheet.js";

/** @import { Advice } from "./options.js" */
/** @typedef {import("../shared/sheet.js").Sums & {turns_left: number}} Sums */

const kit = await pickRules();
const rules = kit.layout.name;
const [prompt, notice] = [find("#prompt"), find("#refusal")];
/** The latest sheet that the server accepted. @type {{sheet: object, sums: Sums} | null} */
let checked = null;
let latest = 0;

/** @param {Advice | null} advice */
function showAdvice(advice) {
  showOptions(kit, advice);
  showBoxes(kit, advice);
}

/** @param {Sums} sums @param {number} missing */
function instruction(sums, missing) {
  if (!sums.turns_left) return _("The sheet is full: {total} points.", { total: number(sums.total) });
  if (missing === DICE) return _("Tap the five dice that you threw.");
  return missing ? ngettext("Tap {n} more die.", "Tap {n} more dice.", missing) : _("The queen is thinking…");
}

/** Answers that come after a newer change are dropped. @param {() => boolean} isStale */
async function ask(isStale) {
  const { sheet, dice } = position();
  if (checked?.sheet !== sheet) {
    const sums = await request("/api/adviser/sheet", { body: { rules, sheet } });
    if (isStale()) return;
    checked = { sheet, sums };
  }
  showSums(find(".sheet"), checked.sums);
  prompt.textContent = instruction(checked.sums, DICE - dice.length);
  if (dice.length < DICE || !checked.sums.turns_left) return;
  const advice = await request("/api/adviser/advice", { body: { rules, ...position() } });
  if (isStale()) return;
  showAdvice(advice);
  prompt.textContent = _("Tap the choice that you make.");
}

async function refresh() {
  const mine = ++latest;
  showEntry(kit.layout);
  showAdvice(null);
  notice.replaceChildren();
  find("#undo").toggleAttribute("disabled", !canUndo());
  try {
    await ask(() => mine !== latest);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (mine === latest) showRefused(error);
  }
}

/** An impossible sheet is kept, since copying Montée from the top passes through some. @param {Refusal} refusal */
function showRefused({ code, message }) {
  const passing = ["unreachable", "server_busy", "too_many_requests"].includes(code);
  prompt.textContent = "";
  notice.replaceChildren(message, ...(passing ? [button({}, refresh, _("Try again"))] : []));
  if (checked?.sheet !== position().sheet) showSums(find(".sheet"), null);
  if (notice.getBoundingClientRect().top < 0) toast(message, "error");
}

recallPosition(kit.layout.fingerprint);
mountSheet(kit);
changes.addEventListener("change", refresh);
find("#undo").addEventListener("click", undo);
find("#restart").addEventListener("click", () => {
  step({ sheet: {}, ...NEW_TURN });
  scrollTo(0, 0);
});
refresh();
// The solver takes seconds to wake: let it do so while the first dice are being entered.
request("/api/adviser/advice", { body: { rules, dice: [1, 2, 3, 4, 5], throw: 1 } }).catch(() => {});
