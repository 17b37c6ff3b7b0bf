/** The sheet, and the pad that fills any of its boxes. */

import { button, find, findAll, setAttributes, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { describeWrite } from "../shared/options.js";
import { drawSheet } from "../shared/sheet.js";
import { DICE, position, step, write } from "./position.js";

/** @import { Advice, Write } from "../shared/options.js" */
/** @import { Kit } from "../shared/kit.js" */

/** @type {HTMLDialogElement} */
const pad = find("#pad");
/** What the dice would write, best first. @type {Write[]} */
let writes = [];

/** @param {() => void} action */
const closing = (action) => () => {
  pad.close();
  action();
};

/** @param {Kit} kit @param {string} box */
function openPad(kit, box) {
  const { [box]: written, ...others } = position().sheet;
  const { dice } = position();
  const offered = writes.find((option) => option.write === box);
  /** @param {number} points */
  const key = (points) => {
    // The points of the dice in hand end the turn. Any others are being copied from paper.
    const spendsDice =
      written === undefined && dice.length === DICE && points === kit.score(kit.row(box), dice);
    const copy = closing(() =>
      spendsDice ? write(box, points) : step({ sheet: { ...others, [box]: points } }),
    );
    return button({ "aria-pressed": String(points === written) }, copy, String(points));
  };
  find("#pad-title").textContent = kit.label(box);
  find("#keys").replaceChildren(...kit.row(box).points.map(key));
  const [writer, eraser] = [find("#write-dice"), find("#erase")];
  writer.hidden = !offered;
  if (offered) {
    writer.textContent = describeWrite(kit, offered);
    writer.onclick = closing(() => {
      write(box, offered.points);
      find("#entry").scrollIntoView({ block: "nearest" });
    });
  }
  eraser.hidden = written === undefined;
  eraser.onclick = closing(() => step({ sheet: others }));
  pad.showModal();
}

/** @param {Kit} kit */
export function mountSheet(kit) {
  find("#paper").prepend(drawSheet(kit, { title: _("Your sheet"), live: true }));
  for (const box of findAll(".box")) {
    box.tabIndex = 0;
    box.addEventListener("click", () => openPad(kit, box.dataset.box ?? ""));
  }
}

pad.addEventListener("click", ({ target }) => target === pad && pad.close());
find("#close-pad").addEventListener("click", () => pad.close());

/** @param {Kit} kit @param {Advice | null} advice */
export function showBoxes(kit, advice) {
  writes = advice?.options.filter((option) => "write" in option) ?? [];
  for (const box of findAll(".box")) {
    const written = position().sheet[box.dataset.box ?? ""];
    const offered = writes.find((option) => option.write === box.dataset.box);
    const points = written ?? offered?.points;
    const [scoring, zero] = written === undefined ? ["score", "zero"] : ["written", "struck"];
    const value = offered ? _("would score {points}", { points: offered.points }) : (written ?? _("empty"));
    setText(box, points ?? "");
    setAttributes(box, {
      "data-state": points !== undefined && (points ? scoring : zero),
      "data-best": Boolean(offered) && offered === advice?.options[0],
      "aria-label": `${kit.label(box.dataset.box ?? "")}, ${value}`,
    });
  }
}
