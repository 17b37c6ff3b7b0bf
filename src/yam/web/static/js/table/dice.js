/** The five dice on the felt: shown, held and thrown. Their buttons never move. */

import { find, findAll, setAttributes } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { toast } from "../shared/toast.js";
import { whyBarred } from "./boxes.js";
import { feel } from "./feedback.js";

/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

const LONG_PRESS_MS = 420;
const SWIPE_PX = 18;
const TUMBLE_MS = 150;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Seat} seat */
function whyNoThrow(seat) {
  if (seat.can_throw) return _("Only Sec boxes are left: throw all five dice, or write.");
  return seat.throws === 3
    ? _("No throws are left: write a box.")
    : _("Only Sec boxes are left: write these dice.");
}

/** @param {Table} table */
export function throwDice(table) {
  const seat = table.onTurn;
  if (!seat) return table.mine.length ? toast(whyBarred(table.mine[0]) ?? "") : undefined;
  const hold = table.held(seat);
  if (!seat.can_throw) toast(whyNoThrow(seat));
  else if (hold.length === 5) toast(_("All five dice are held: release one, or write a box."));
  else table.play("throw", seat, { hold });
}

/**
 * Hold or release a die.
 * @param {Table} table
 * @param {number} position
 * @returns {boolean} whether it could be
 */
export function toggleDie(table, position) {
  const seat = table.onTurn;
  if (!seat?.throws || table.awaits(seat)) return false;
  const held = table.held(seat);
  const releasing = held.includes(position);
  if (!seat.can_throw || !(seat.can_hold || releasing)) {
    toast(whyNoThrow(seat));
    return false;
  }
  table.hold(seat, releasing ? held.filter((other) => other !== position) : [...held, position]);
  return true;
}

/**
 * Give every die of its face the state that this one has.
 * @param {Table} table
 * @param {number} position
 */
function spreadHold(table, position) {
  const seat = table.onTurn;
  if (!seat?.can_hold) return;
  const held = table.held(seat);
  const follows = (/** @type {number} */ other) =>
    seat.dice[other] === seat.dice[position] ? position : other;
  table.hold(
    seat,
    [...seat.dice.keys()].filter((other) => held.includes(follows(other))),
  );
}

/**
 * A die answers as the finger lands, so that two thumbs can hold two dice.
 * @param {Table} table
 * @param {HTMLElement} button
 * @param {number} position
 */
function listen(table, button, position) {
  /** @type {{y: number, timer: number} | null} */
  let press = null;
  let pointedAt = -Infinity;
  const release = () => {
    clearTimeout(press?.timer);
    press = null;
  };
  const spread = () => {
    release();
    spreadHold(table, position);
  };
  button.addEventListener("pointerdown", (event) => {
    pointedAt = event.timeStamp;
    release();
    if (event.button || !toggleDie(table, position)) return;
    press = { y: event.clientY, timer: setTimeout(spread, LONG_PRESS_MS) };
  });
  addEventListener("pointermove", (event) => {
    if (press && event.target === button && Math.abs(event.clientY - press.y) > SWIPE_PX) spread();
  });
  button.addEventListener("pointerleave", (event) => {
    if (press && event.buttons && Math.abs(event.clientY - press.y) > SWIPE_PX) spread();
    release();
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    button.addEventListener(ending, (event) => {
      pointedAt = event.timeStamp;
      release();
    });
  }
  // Keyboards and screen readers click with no pointer.
  button.addEventListener(
    "click",
    (event) => event.timeStamp - pointedAt > 500 && toggleDie(table, position),
  );
  button.addEventListener("contextmenu", (event) => event.preventDefault());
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
  buttons.forEach((button, position) => listen(table, button, position));

  table.on("change", () => {
    row.hidden = table.realDice;
    const seat = table.thrower;
    const held = table.held(seat);
    setAttributes(row, { "data-blank": !seat.throws, "data-own": seat === table.onTurn });
    buttons.forEach((button, position) => {
      const face = seat.dice.at(position);
      const n = position + 1;
      setAttributes(button.children[0], { "data-face": face });
      setAttributes(button, {
        "aria-label": face ? _("Die {n}: {face}", { n, face }) : _("Die {n}: not thrown", { n }),
        "aria-pressed": String(held.includes(position)),
        "aria-disabled": seat !== table.onTurn || !face ? "true" : null,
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
