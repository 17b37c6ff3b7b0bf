/** The adviser: after each change, add up the sheet and ask what to do with the dice. */

import { RuleSet } from "../engine/rules/ruleset.js";
import { Sheet } from "../engine/rules/sheet.js";
import { Solitaire } from "../engine/rules/solitaire.js";
import { inWords } from "../phone/games.js";
import { serverOrPhone } from "../phone/presence.js";
import { thinkerOf } from "../phone/thinking.js";
import { Refusal, request } from "../shared/api.js";
import { button, find } from "../shared/dom.js";
import { _, ngettext, number } from "../shared/i18n.js";
import { recall, remember } from "../shared/memory.js";
import { pickRules } from "../shared/offer.js";
import { showSums } from "../shared/sheet.js";
import { toast } from "../shared/toast.js";
import { showEntry } from "./entry.js";
import { showOptions } from "./options.js";
import { DICE, NEW_TURN, canUndo, changes, position, recallPosition, step, undo } from "./position.js";
import { mountSheet, showBoxes } from "./sheet.js";

/** @import { Advice } from "../shared/options.js" */

/** A server's very first advice compiles its solver. */
const COMPILING_MS = 120_000;

const kit = await pickRules(recall("adviser.rules", ""));
remember("adviser.rules", kit.layout.name);
const rules = new RuleSet(kit.data);
const [prompt, notice] = [find("#prompt"), find("#refusal")];
/** @type {ReturnType<typeof thinkerOf> | undefined} */
let thinker;
let latest = 0;

/** @param {Sheet} sheet @param {number} missing */
function instruction(sheet, missing) {
  if (sheet.finished) return _("The sheet is full: {total} points.", { total: number(sheet.total) });
  if (missing === DICE) return _("Tap the five dice that you threw.");
  return missing ? ngettext("Tap {n} more die.", "Tap {n} more dice.", missing) : _("The queen is thinking…");
}

/** The server's solver is exact sooner than the phone's. @param {Solitaire} asked @returns {Promise<Advice>} */
function advise({ sheet, dice, throws, sec }) {
  const known = { sheet: sheet.toObject(), dice, sec };
  return serverOrPhone(
    () =>
      request("/api/adviser/advice", {
        body: { rules: kit.layout.name, ...known, throw: throws },
        timeoutMs: COMPILING_MS,
      }),
    async () => (await (thinker ??= thinkerOf(kit.layout))).advise({ ...known, throws }),
  );
}

/** Answers that come after a newer change are dropped. @param {() => boolean} isStale */
async function ask(isStale) {
  const { dice, throw: throws, sec } = position();
  showSums(find(".sheet"), null);
  // Boxes that an edit of the rules has removed are kept, in case they come back.
  const written = Object.entries(position().sheet).filter(([box]) => kit.boxes.has(box));
  const sheet = Sheet.of(rules, Object.fromEntries(written));
  showSums(find(".sheet"), sheet);
  prompt.textContent = instruction(sheet, DICE - dice.length);
  if (dice.length < DICE || sheet.finished) return;
  const asked = Solitaire.at(sheet, dice, throws, sec);
  showBoxes(kit, asked.legal);
  const advice = await advise(asked);
  if (isStale()) return;
  showOptions(kit, advice);
  showBoxes(kit, asked.legal, advice.options[0]);
  prompt.textContent = _("Tap the choice that you make.");
}

async function refresh() {
  const mine = ++latest;
  showEntry(kit.layout);
  showOptions(kit, null);
  showBoxes(kit, {});
  notice.replaceChildren();
  find("#undo").toggleAttribute("disabled", !canUndo());
  try {
    await inWords(() => ask(() => mine !== latest), kit);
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
  if (notice.getBoundingClientRect().top < 0) toast(message, "error");
}

mountSheet(kit);
changes.addEventListener("change", refresh);
find("#undo").addEventListener("click", undo);
find("#restart").addEventListener("click", () => {
  step({ sheet: {}, ...NEW_TURN });
  scrollTo(0, 0);
});
recallPosition(kit.layout);
// The solver takes seconds to wake: let it do so while the first dice are being entered.
advise(Solitaire.at(Sheet.of(rules, {}), [1, 2, 3, 4, 5], 1, false)).catch(() => {});
