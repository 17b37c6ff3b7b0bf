/** The big button beside the dice, which always says what comes next, and its neighbours. */

import { find, setAttributes, setText } from "../shared/dom.js";
import { _, ngettext } from "../shared/i18n.js";
import { aimOf } from "./announcing.js";
import { mayThrow, throwDice } from "./dice.js";
import { closingBoxes } from "./looks.js";

/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** @typedef {{kind: string, title: string, detail?: string, run?: () => void}} Action */

/** @param {Table} table @param {Seat} seat @returns {Action} */
function throwAction(table, seat) {
  const run = () => throwDice(table);
  const n = 5 - table.held(seat).length;
  const who = table.mine.length > 1 ? seat.name : _("Your turn");
  const [aim, may] = [aimOf(seat), mayThrow(seat, table.held(seat))];
  if (!may && n && seat.announceable.length) return { kind: "write", title: _("Announce or write"), run };
  if (!may || !n) return { kind: "write", title: _("Pick a box"), detail: who, run };
  const title = ngettext("Throw {n} die", "Throw {n} dice", n);
  if (!seat.throws) return { kind: "throw", title, detail: who, run };
  if (aim) return { kind: "throw", title, detail: _("for {box}", { box: table.kit.called(aim) }), run };
  const lost = closingBoxes(table, seat);
  if (lost.some((box) => !seat.announceable.includes(box)))
    return { kind: "throw closing", title, detail: _("gives up Sec"), run };
  if (lost.length) return { kind: "throw", title, detail: _("unannounced"), run };
  return { kind: "throw", title, detail: seat.throws === 1 ? _("second throw") : _("last throw"), run };
}

/** @param {Table} table @returns {Action} */
function nextAction(table) {
  const { state, thrower, onTurn } = table;
  const resting = table.mine.filter((seat) => table.may("back", seat) && !seat.finished);
  const away = resting.find((seat) => seat === table.viewed) ?? (onTurn ? undefined : resting.at(0));
  if (table.may("resume")) return { kind: "back", title: _("Resume"), run: () => table.send("resume") };
  if (state.paused) return { kind: "wait", title: "", detail: _("Paused") };
  if (away)
    return { kind: "back", title: _("I'm back"), detail: away.name, run: () => table.send("back", away) };
  if (onTurn && !table.realDice) return throwAction(table, onTurn);
  if (state.countdown_ms !== null) return { kind: "wait", title: _("Ready?") };
  if (!state.active.length) {
    const awaited = state.seats.find((seat) => seat.away && !seat.finished && !seat.left);
    return { kind: "wait", title: (awaited ?? thrower).name, detail: awaited && _("on a break") };
  }
  if (table.may("skip", thrower) && state.seats.length > 1) {
    const run = () => table.play("skip", thrower);
    return { kind: "skip", title: _("Skip"), detail: thrower.name, run };
  }
  const detail = thrower.throws ? _("throw {n} of 3", { n: thrower.throws }) : _("to play");
  return { kind: "wait", title: thrower.name, detail };
}

/** Real dice: the seat that made this device's latest action. @param {Table} table */
export function undoable(table) {
  const when = (/** @type {Seat} */ seat) => seat.last_action?.seq ?? 0;
  const candidates = table.state.seats.filter((seat) => table.may("take_back", seat));
  return candidates.sort((a, b) => when(a) - when(b)).at(-1);
}

/** Take that action back, with its sheet in view. @param {Table} table */
export function undo(table) {
  const seat = undoable(table);
  if (!seat || table.pending.length) return;
  table.play("take_back", seat);
  table.view(seat);
}

/** @param {Table} table */
export function mountTray(table) {
  const button = find("#action");
  const [upper, lower] = button.children;
  const takeBack = find("#undo");
  button.addEventListener("click", () => nextAction(table).run?.());
  takeBack.addEventListener("click", () => undo(table));

  table.on("change", () => {
    if (table.state.status !== "playing") return;
    const { kind, title, detail = "", run } = nextAction(table);
    setText(upper, title);
    setText(lower, detail);
    setAttributes(button, {
      class: kind,
      "aria-disabled": !run && "true",
      "aria-busy": table.awaits(table.thrower) && "true",
      "data-step": table.thrower.step,
    });
    setAttributes(upper, { class: title === table.thrower.name && "name" });
    setAttributes(lower, { class: table.state.seats.some((seat) => seat.name === detail) && "name" });
    setAttributes(takeBack, {
      hidden: !table.realDice || !table.mine.length || Boolean(table.moving),
      disabled: !undoable(table) || table.pending.length > 0,
    });
  });
}
