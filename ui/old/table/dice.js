/** The five dice on the felt: shown, held and thrown. Their buttons never move. */

import { tapsOnDice } from "../shared/dice.js";
import { find, findAll, setAttributes } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { toast } from "../shared/toast.js";
import { aimOf, sendAnnouncement } from "./announcing.js";
import { whyBarred } from "./boxes.js";
import { feel } from "./feedback.js";

/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** A click this long after a pointer is not that pointer's. */
const POINTER_MS = 500;
const TUMBLE_MS = 150;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Seat} seat */
function whyNoThrow(seat) {
  if (seat.announceable.length) return _("To throw again, first announce a box: tap its megaphone.");
  if (seat.can_throw) return _("Only Sec boxes are left: throw all five dice, or write.");
  return seat.throws === 3
    ? _("No throws are left: write a box.")
    : _("Only Sec boxes are left: write these dice.");
}

/** An announcement on its way allows any rethrow. @param {Seat} seat @param {number[]} hold */
export function mayThrow(seat, hold) {
  return (hold.length ? seat.can_hold : seat.can_throw) || Boolean(!seat.announced && aimOf(seat));
}

/** @param {Table} table */
export function throwDice(table) {
  const seat = table.onTurn;
  if (!seat) return table.mine.length ? toast(whyBarred(table.mine[0]) ?? "") : undefined;
  const hold = table.held(seat);
  if (!mayThrow(seat, hold)) toast(whyNoThrow(seat));
  else if (hold.length === 5) toast(_("All five dice are held: release one, or write a box."));
  else if (seat.announced || !aimOf(seat)) table.play("throw", seat, { hold });
  else sendAnnouncement(table, seat).then((done) => void (done && table.play("throw", seat, { hold })));
}

/**
 * Release a die, or hold it along with some others.
 * @param {Table} table @param {number} position @param {number[]} [along]
 */
export function toggleDie(table, position, along = []) {
  const seat = table.onTurn;
  if (!seat?.throws || table.awaits(seat)) return;
  const held = table.held(seat);
  const releasing = held.includes(position);
  // She may choose her dice before her announcement.
  if (!(seat.can_hold || seat.announceable.length || (seat.can_throw && releasing))) toast(whyNoThrow(seat));
  else
    table.hold(seat, releasing ? held.filter((other) => other !== position) : [...held, position, ...along]);
}

/** @param {Table} table @param {HTMLElement[]} buttons */
function listen(table, buttons) {
  const onTap = tapsOnDice((position, along) => toggleDie(table, position, along));
  let pointedAt = -Infinity;

  /** @param {number} position @param {number} at */
  function tap(position, at) {
    const seat = table.onTurn;
    if (seat) onTap(seat.dice, table.held(seat), position, at);
  }

  buttons.forEach((button, position) => {
    // A die answers as the finger lands, so that two thumbs can hold two faces.
    button.addEventListener("pointerdown", (event) => {
      pointedAt = event.timeStamp;
      if (!event.button) tap(position, event.timeStamp);
    });
    button.addEventListener("pointerup", (event) => (pointedAt = event.timeStamp));
    // Keyboards and screen readers click with no pointer.
    button.addEventListener("click", ({ timeStamp }) => {
      if (timeStamp - pointedAt > POINTER_MS) tap(position, timeStamp);
    });
    button.addEventListener("contextmenu", (event) => event.preventDefault());
  });
}

/** @param {Element} die @param {number} position */
function tumble(die, position) {
  const turn = (position % 2 ? 1 : -1) * (110 + 25 * position);
  const frames = {
    transform: [`rotate(${turn}deg) scale(0.6)`, `rotate(${-turn / 14}deg) scale(1.05)`, "none"],
    offset: [0, 0.7, 1],
  };
  // A few jolts read as a tumble, and take fewer frames to draw.
  die.animate(frames, { duration: TUMBLE_MS, easing: "steps(4)" });
}

/** @param {Table} table */
export function mountDice(table) {
  const row = find("#dice");
  const buttons = findAll("button", row);
  listen(table, buttons);

  table.on("change", () => {
    const seat = table.thrower;
    const held = table.held(seat);
    const own = seat === table.onTurn;
    setAttributes(row, { hidden: table.realDice, "data-blank": !seat.throws, "data-own": own });
    buttons.forEach((button, position) => {
      const face = seat.dice.at(position);
      const n = position + 1;
      setAttributes(button.children[0], { "data-face": face });
      setAttributes(button, {
        "aria-label": face ? _("Die {n}: {face}", { n, face }) : _("Die {n}: not thrown", { n }),
        "aria-pressed": String(held.includes(position)),
        "aria-disabled": !own || !face ? "true" : null,
      });
    });
  });

  table.on("event", ({ type, seat, hold }) => {
    if (type !== "throw" || table.state.seats[seat] !== table.thrower) return;
    feel("throw");
    if (reducedMotion.matches) return;
    buttons.forEach((button, position) => hold.includes(position) || tumble(button.children[0], position));
  });
}
