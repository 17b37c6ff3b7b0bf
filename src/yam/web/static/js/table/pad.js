/** Real dice: the pad of the points that a box can take. */

import { button, find, findAll, setText } from "../shared/dom.js";

/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** @type {HTMLDialogElement} */
const pad = find("#pad");
const keys = find("#keys");

/** @param {Table} table @param {Seat} seat @param {string} box */
export function openPad(table, seat, box) {
  const written = seat.sheet[box];
  /** @param {number} points */
  const enter = (points) => {
    pad.close();
    const now = table.seatOf(seat.player);
    if (now && points !== written) table.play(box in seat.sheet ? "correct" : "write", now, { box, points });
  };
  const made = table.kit
    .row(box)
    .points.map((points) =>
      button(
        { value: points, "aria-current": points === written && "true" },
        () => enter(points),
        String(points),
      ),
    );
  setText(find("h2", pad), `${seat.name} · ${table.kit.label(box)}`);
  keys.replaceChildren(...made);
  pad.showModal();
  (made.find((key) => key.hasAttribute("aria-current")) ?? made[0]).focus();
}

keys.addEventListener("keydown", (event) => {
  const all = findAll("button", keys);
  const width = all.filter((key) => key.offsetTop === all[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (!step) return;
  event.preventDefault();
  all[all.findIndex((key) => key === document.activeElement) + step]?.focus();
});
