/** The new game's options: read, remembered, and summed up so that nobody forgets what she chose. */

import { element, find, findAll } from "../shared/dom.js";
import { _, botName } from "../shared/i18n.js";
import { recall, remember } from "../shared/memory.js";
import { loadOffer } from "../shared/offer.js";
import { typedNames } from "./names.js";

const HOUSE = "house:";

/** @type {HTMLFormElement} */
const form = find("#new-game");
/** @type {HTMLSelectElement} */
const ruleSets = find("[name=rules]", form);
/** @type {HTMLInputElement} */
const seconds = find("[name=seconds]", form);
/** @type {HTMLInputElement} */
const queensMode = find("#queens-mode input");
/** @type {HTMLInputElement[]} */
const [tutor, hintsAllowed] = [find("#tutor input"), find("[name=hints]", form)];
/** The rule sets on offer, by their option's value. @type {Map<string, import("../shared/kit.js").Kit>} */
const kits = new Map();

export function chosenKit() {
  return kits.get(ruleSets.value);
}

/** The options, with the keys of a new game. */
export function chosenOptions() {
  const data = new FormData(form);
  const app = data.get("dice") === "app";
  return {
    rules: ruleSets.value.startsWith(HOUSE) ? chosenKit()?.data.rules : ruleSets.value,
    dice: data.get("dice"),
    order: data.get("order"),
    clock_s: Number(data.get(data.get("clock") === "other" ? "seconds" : "clock")) || null,
    on_timeout: data.get("on_timeout"),
    auto_throw: app && data.has("auto_throw"),
    hints: app && data.has("hints"),
    bots: app ? data.getAll("bots").map(String) : [],
  };
}

export function rememberOptions() {
  remember("options", [...new FormData(form)]);
  remember("tutor", tutor.checked);
}

/** In a timed race, the players who wait for the screen would lose their boxes. */
function withholdTimedRace() {
  /** @type {HTMLInputElement[]} */
  const [turns, race] = findAll("[name=order]", form);
  const { clock_s, dice } = chosenOptions();
  race.disabled = Boolean(clock_s) && dice === "app" && typedNames().length > 1;
  turns.checked ||= race.disabled;
  find("#no-race").hidden = !race.disabled;
}

function refresh() {
  withholdTimedRace();
  const { dice, order, clock_s, auto_throw, hints, bots } = chosenOptions();
  find("#seconds").hidden = seconds.disabled = new FormData(form).get("clock") !== "other";
  const timed = Boolean(clock_s) || !seconds.disabled;
  find("#on_timeout-choice").hidden = !timed || order === "race";
  find("#real-clock").hidden = !timed || dice === "app";
  queensMode.checked = new FormData(form).get("clock") === queensMode.value;
  find("#between-throws").hidden = dice !== "app";
  find("#per-turn").hidden = dice === "app";
  find("#app-only").hidden = dice !== "app";
  const summary = [
    ruleSets.selectedOptions[0].text,
    clock_s && `${clock_s}\u00a0s`,
    order === "race" && _("Race"),
    auto_throw && _("Automatic first throw"),
    hints && (tutor.checked ? _("Tutor") : _("Hints")),
    ...bots.map(botName),
  ];
  // The options are out of sight, and she must not start under other rules than she thinks.
  find("#play small").textContent = ruleSets.selectedIndex ? ruleSets.selectedOptions[0].text : "";
  find("#chosen").textContent = summary.filter(Boolean).join(" · ");
}

/** Choose the first of these rule sets that is on offer. @param {(string | null | undefined)[]} values */
function selectRules(values) {
  const offered = values.find((value) => [...ruleSets.options].some((option) => option.value === value));
  if (offered) ruleSets.value = offered;
  refresh();
}

/** Put back the last game's options. Resolves once the club's house rules are on offer too. */
export async function showOptions() {
  const saved = recall("options", /** @type {[string, string][]} */ ([]));
  /** @type {HTMLInputElement[]} */
  const boxes = findAll("[type=radio], [type=checkbox]", form);
  for (const box of boxes) {
    if (saved.some(([name, value]) => name === box.name && value === box.value)) box.checked = true;
  }
  // The tutor takes hints, so it is never on without them.
  tutor.checked = hintsAllowed.checked && recall("tutor", false);
  tutor.addEventListener("input", () => (hintsAllowed.checked = tutor.checked));
  hintsAllowed.addEventListener("input", () => (tutor.checked &&= hintsAllowed.checked));
  seconds.value = new Map(saved).get("seconds") ?? seconds.value;
  const [asked, last] = [new URLSearchParams(location.search).get("rules"), new Map(saved).get("rules")];
  selectRules([asked, last]);
  queensMode.addEventListener("input", () => {
    /** @type {HTMLInputElement} */ (
      find(`[name=clock][value="${queensMode.checked ? queensMode.value : 0}"]`)
    ).checked = true;
  });
  form.addEventListener("input", refresh);
  // A field that the browser refuses must be in view.
  form.addEventListener("invalid", () => find("#options").setAttribute("open", ""), true);

  const before = ruleSets.value;
  const { builtIn, house } = await loadOffer();
  for (const kit of builtIn) kits.set(kit.layout.name, kit);
  if (!house.length) return;
  const group = element("optgroup", { label: _("House rules") });
  for (const kit of house) {
    kits.set(HOUSE + kit.layout.name, kit);
    group.append(element("option", { value: HOUSE + kit.layout.name }, kit.layout.name));
  }
  ruleSets.append(group);
  if (ruleSets.value === before) selectRules([asked && HOUSE + asked, asked, last]);
}
