/** Real dice: the pad of the points that a box can take. It also moves and erases an entry. */

import { button, element, find, findAll, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { expectedSheet } from "./pending.js";

/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

const KEYS = "#keys button, #extra-keys button";

/** @type {HTMLDialogElement} */
const pad = find("#pad");
const keys = find("#keys");
const mending = element("div", { id: "mending", class: "links" });
const extraTitle = element("h3");
const extraKeys = element("div", { id: "extra-keys" });
keys.before(mending);
keys.after(extraTitle, extraKeys);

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
  const wasExtra = seat.extra_boxes.includes(origin ?? box);
  /** @param {number} points @param {boolean} extra @param {Seat} now */
  const enter = (points, extra, now) => {
    const entry = { box, points, ...(extra && { extra_yam: true }) };
    if (origin) table.play("relocate", now, { origin, ...entry }, { emptied: origin });
    else if (points !== current || extra !== wasExtra)
      table.play(box in sheet ? "correct" : "write", now, entry);
  };
  // In the same row, the same dice give the same points.
  if (origin && table.kit.row(origin) === table.kit.row(box)) return enter(current, wasExtra, seat);
  /** @param {number} points @param {boolean} extra */
  const key = (points, extra) =>
    button(
      { value: points, "aria-current": points === current && extra === wasExtra && "true" },
      closing(table, seat, (now) => enter(points, extra, now)),
      String(points),
    );
  const row = table.kit.row(box);
  const holdsYam = Object.keys(sheet).some(
    (name) => name !== origin && table.kit.row(name).yam && sheet[name],
  );
  keys.replaceChildren(...row.points.map((points) => key(points, false)));
  extraKeys.replaceChildren(...(holdsYam ? row.extra : []).map((points) => key(points, true)));
  extraTitle.hidden = extraKeys.hidden = !extraKeys.children.length;
  setText(extraTitle, _("With an extra Yam (+{n})", { n: table.kit.layout.extra_yam }));
  const made = findAll(KEYS, pad);
  setText(find("h2", pad), `${seat.name} · ${table.kit.label(box)}`);
  mending.hidden = !(box in sheet) || (box in seat.sheet && !table.may("erase", seat));
  mending.replaceChildren(...mendingButtons(table, seat, box));
  pad.showModal();
  (made.find((key) => key.hasAttribute("aria-current")) ?? made[0]).focus();
}

pad.addEventListener("keydown", (event) => {
  const all = findAll(KEYS, pad);
  const width = all.filter((key) => key.offsetTop === all[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (!step || !all.some((key) => key === document.activeElement)) return;
  event.preventDefault();
  all[all.findIndex((key) => key === document.activeElement) + step]?.focus();
});
