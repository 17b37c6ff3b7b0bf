/** The sheet, and the pad that fills any of its boxes. */

import { button, find, findAll, setAttributes, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { describeWrite } from "../shared/options.js";
import { drawSheet } from "../shared/sheet.js";
import { copy, position, step, write } from "./position.js";

/** @import { Option } from "../shared/options.js" */
/** @import { Kit } from "../shared/kit.js" */

/** @type {HTMLDialogElement} */
const pad = find("#pad");
/** What the dice in hand would write. @type {Record<string, number | undefined>} */
let legal = {};

/** @param {() => void} action */
const closing = (action) => () => {
  pad.close();
  action();
};

/** @param {Kit} kit @param {string} box */
function openPad(kit, box) {
  const { [box]: written, ...others } = position().sheet;
  const offered = legal[box];
  /** @param {number} points */
  const key = (points) => {
    // The points of the dice in hand end the turn. Any others are being copied from paper.
    const enter = () => (points === offered ? write : copy)(box, points);
    return button({ "aria-pressed": String(points === written) }, closing(enter), String(points));
  };
  find("#pad-title").textContent = kit.label(box);
  find("#keys").replaceChildren(...kit.row(box).points.map(key));
  const [writer, eraser] = [find("#write-dice"), find("#erase")];
  writer.hidden = offered === undefined;
  if (offered !== undefined) {
    writer.textContent = describeWrite(kit, { write: box, points: offered });
    writer.onclick = closing(() => {
      write(box, offered);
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

/** @param {Kit} kit @param {Record<string, number>} offers @param {Option} [best] */
export function showBoxes(kit, offers, best) {
  legal = offers;
  for (const box of findAll(".box")) {
    const name = box.dataset.box ?? "";
    const [written, offered] = [position().sheet[name], legal[name]];
    const points = written ?? offered;
    const [scoring, zero] = written === undefined ? ["score", "zero"] : ["written", "struck"];
    const value =
      offered === undefined ? (written ?? _("empty")) : _("would score {points}", { points: offered });
    setText(box, points ?? "");
    setAttributes(box, {
      "data-state": points !== undefined && (points ? scoring : zero),
      "data-best": best && "write" in best && best.write === name,
      "data-announced": position().announced === name,
      "aria-label": `${kit.label(name)}, ${value}`,
    });
  }
}
