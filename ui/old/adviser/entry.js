/** Entering the dice and the throw, by taps or with the keys 1 to 6. */

import { find, findAll, setAttributes } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { DICE, position, step } from "./position.js";

const slots = findAll("#slots button");
/** @type {HTMLButtonElement[]} */
const faces = findAll("#faces button");
/** @type {HTMLInputElement[]} */
const throws = findAll("#throw input");
/** @type {HTMLInputElement} */
const allFive = find("#sec input");

/** @param {number} face */
function add(face) {
  if (position().dice.length < DICE) step({ dice: [...position().dice, face] });
}

/** @param {number} place */
function remove(place) {
  step({ dice: position().dice.filter((_face, other) => other !== place) });
}

slots.forEach((slot, place) => slot.addEventListener("click", () => remove(place)));
for (const face of faces) face.addEventListener("click", () => add(Number(face.value)));
for (const choice of throws) choice.addEventListener("change", () => step({ throw: Number(choice.value) }));
allFive.addEventListener("change", () => step({ sec: allFive.checked }));

addEventListener("keydown", (event) => {
  if (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    document.querySelector("dialog[open], select:focus, #target :focus")
  )
    return;
  // A French keyboard's top row gives digits only with Shift, so the key's place counts too.
  const digit = /^([1-6])$/.exec(event.key) ?? /^Digit([1-6])$/.exec(event.code);
  if (digit) add(Number(digit[1]));
  else if (event.key === "Backspace") remove(position().dice.length - 1);
  else return;
  event.preventDefault();
});

/** @param {import("../shared/kit.js").Layout} layout */
export function showEntry(layout) {
  const { dice, throw: made, sec } = position();
  slots.forEach((slot, place) => {
    const face = dice[place];
    setAttributes(slot, {
      disabled: !face,
      "aria-label": face ? _("Take back the {face}", { face }) : _("No die yet"),
    });
    setAttributes(find(".die", slot), { "data-face": face });
  });
  // Disabling the key under the focus would lose a keyboard user's place.
  for (const face of faces) face.setAttribute("aria-disabled", String(dice.length === DICE));
  throws[made - 1].checked = true;
  allFive.checked = sec;
  find("#sec").hidden = made === 1 || layout.sec !== "all_five" || !layout.boxes.some((box) => box.needs_sec);
}
