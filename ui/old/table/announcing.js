/**
 * Announcing. A box's own tap writes it, as everywhere; the megaphone beside it announces it. An announcement
 * is final, so it waits a moment before it goes, or until she throws: a stray tap can still be undone.
 */

import { button, find, findAll, icon, setAttributes } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { NARROW_PAST } from "../shared/sheet.js";
import { feel } from "./feedback.js";

/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** As in announcing.css. */
const GRACE_MS = 1500;
/** The width of a column that holds megaphones, beside 1 for the others. */
const WIDER = 1.5;

/** The tap that the table has yet to confirm. @type {{seat: Seat, box: string, timer: number, sent?: Promise<boolean>} | null} */
let tapped = null;

/** @param {Seat} seat */
const tappedBy = ({ player, step }) =>
  tapped?.seat.player === player && tapped.seat.step === step ? tapped : null;

/** The box that a seat has announced, or is about to. @param {Seat} seat */
export const aimOf = (seat) => seat.announced ?? tappedBy(seat)?.box;

/**
 * Send the waiting announcement now, if there is one. False if it is refused.
 * @param {Table} table @param {Seat} seat
 */
export async function sendAnnouncement(table, seat) {
  const tap = tappedBy(seat);
  if (!tap) return true;
  const more = { box: tap.box };
  const send = async () =>
    (!table.tutor || (await table.tutor("announce", seat, more))) && table.send("announce", seat, more);
  const done = await (tap.sent ??= send());
  if (tap === tapped) forget(table);
  return done;
}

/** @param {Table} table */
function forget(table) {
  clearTimeout(tapped?.timer);
  tapped = null;
  table.changed();
}

/** @param {Table} table @param {Seat | undefined} seat @param {string} box */
export function toggleAnnouncement(table, seat, box) {
  if (!seat?.announceable.includes(box) || !mayAnnounce(table, seat) || tappedBy(seat)?.sent) return;
  if (aimOf(seat) === box) return forget(table);
  clearTimeout(tapped?.timer);
  const timer = setTimeout(() => {
    // She may have written meanwhile, which needs no announcement.
    const now = table.seatOf(seat.player);
    if (now?.step === seat.step && mayAnnounce(table, now)) sendAnnouncement(table, now);
    else forget(table);
  }, GRACE_MS);
  tapped = { seat, box, timer };
  feel("hold");
  table.changed();
}

/** @param {Table} table @param {Seat} seat */
function mayAnnounce(table, seat) {
  return table.may("play", seat) && !seat.barred && !table.awaits(seat) && table.moving !== seat.player;
}

/** Give a new sheet its megaphones, and their columns the room. @param {Table} table @param {string} player @param {HTMLElement} sheet */
export function addMegaphones(table, player, sheet) {
  const { columns, boxes } = table.kit.layout;
  if (table.realDice || !columns.some(({ announce }) => announce)) return;
  const tracks = columns.map(({ announce }) => `minmax(0, ${announce ? WIDER : 1}fr)`);
  sheet.style.setProperty("--tracks", tracks.join(" "));
  sheet.toggleAttribute("data-narrow", columns.length >= NARROW_PAST);
  for (const { name } of boxes.filter(({ column }) => columns[column].announce)) {
    const label = _("Announce {box}", { box: table.kit.called(name) });
    const marks = {
      class: "megaphone",
      "data-announce": name,
      "aria-label": label,
      title: label,
      tabindex: -1,
    };
    const tap = () => toggleAnnouncement(table, table.seatOf(player), name);
    const box = find(`[data-box="${name}"]`, sheet);
    box.before(button(marks, tap, icon("announce")));
    box.parentElement?.classList.add("announcing");
  }
}

/** @param {Table} table @param {Seat} seat @param {Element} sheet */
export function paintMegaphones(table, seat, sheet) {
  const offered = table.may("play", seat) && !seat.barred && table.moving !== seat.player;
  const aim = table.state.status === "playing" && aimOf(seat);
  for (const megaphone of findAll(".megaphone", sheet)) {
    const box = megaphone.dataset.announce ?? "";
    setAttributes(megaphone, {
      hidden: box !== aim && !(offered && seat.announceable.includes(box)),
      "aria-pressed": String(box === aim),
      "aria-disabled": box === seat.announced && "true",
    });
  }
}
