/** Real dice: the pad of the points that a box can take. It also moves and erases an entry. */

import { button, element, find, findAll, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { expectedSheet } from "./pending.js";

/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** @type {HTMLDialogElement} */
const pad = find("#pad");
const keys = find("#keys");
const mending = element("div", { id: "mending", class: "links" });
keys.before(mending);

/**
 * Close the pad, and act on the seat as it is by then.
 * @param {Table} table @param {Seat} seat @param {(seat: Seat) => void} action
 */
function closing(table, seat, action) {
  return () => {
    pad.close();
    const now = table.seatOf(seat.player);
    if (now) action(now);
  };
}

/** @param {Table} table @param {Seat} seat @param {string} box */
function mendingButtons(table, seat, box) {
  const erase = closing(table, seat, (now) => table.play("erase", now, { box }, { emptied: box }));
  const move = closing(table, seat, (now) => table.startMove(now, box));
  return [
    ...(seat.finished ? [] : [button({ id: "relocate" }, move, _("Move"))]),
    button({ id: "erase", class: "button danger" }, erase, _("Erase")),
  ];
}

/** @param {Table} table @param {Seat} seat @param {string} box @param {string} [origin] of an entry that moves here */
export function openPad(table, seat, box, origin) {
  const sheet = expectedSheet(table.pending, seat);
  const current = sheet[origin ?? box];
  /** @param {number} points @param {Seat} now */
  const enter = (points, now) => {
    if (origin) table.play("relocate", now, { origin, box, points }, { emptied: origin });
    else if (points !== current) table.play(box in sheet ? "correct" : "write", now, { box, points });
  };
  // In the same row, the same dice give the same points.
  if (origin && table.kit.row(origin) === table.kit.row(box)) return enter(current, seat);
  const made = table.kit.row(box).points.map((points) =>
    button(
      { value: points, "aria-current": points === current && "true" },
      closing(table, seat, (now) => enter(points, now)),
      String(points),
    ),
  );
  setText(find("h2", pad), `${seat.name} · ${table.kit.label(box)}`);
  keys.replaceChildren(...made);
  mending.hidden = !(box in sheet) || (box in seat.sheet && !table.may("erase", seat));
  mending.replaceChildren(...mendingButtons(table, seat, box));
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
