/** Real dice: the pad of the points that a box can take. */

import { button, find, findAll, setText } from "../shared/dom.js";
import { boxLabel } from "./sheets.js";
import { noteTap } from "./taps.js";

/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** @type {HTMLDialogElement} */
const pad = find("#pad");
const keys = find("#keys");
/**
 * Each row's possible points. The state lists them for open boxes only, and a correction needs them too.
 * @type {Record<string, number[]>}
 */
const pointsByRow = JSON.parse(keys.dataset.points ?? "{}");

/** @param {Table} table @param {Seat} seat @param {string} box */
export function openPad(table, seat, box) {
  const written = seat.sheet[box];
  /** @param {number} points */
  const enter = (points) => {
    pad.close();
    noteTap();
    const now = table.seatOf(seat.player);
    if (now && points !== written) table.play(box in seat.sheet ? "correct" : "write", now, { box, points });
  };
  const made = pointsByRow[box.split(".")[1]].map((points) =>
    button(
      { value: points, "aria-current": points === written && "true" },
      () => enter(points),
      String(points),
    ),
  );
  setText(find("h2", pad), `${seat.name} · ${boxLabel(box)}`);
  keys.replaceChildren(...made);
  pad.showModal();
  (made.find((key) => key.hasAttribute("aria-current")) ?? made[0]).focus();
}

// The second half of a double tap lands on the pad that has just opened, or on the buttons that it was covering.
for (const layer of findAll("#pad, [data-dice=real] #tray")) {
  layer.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
}

keys.addEventListener("keydown", (event) => {
  const all = findAll("button", keys);
  const width = all.filter((key) => key.offsetTop === all[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (!step) return;
  event.preventDefault();
  all[all.findIndex((key) => key === document.activeElement) + step]?.focus();
});
