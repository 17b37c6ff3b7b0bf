/** Events that change a seat's dice or sheet. */

import { POSITIONS, asHold } from "../rules/dice.js";
import { Refused } from "../rules/errors.js";
import { Solitaire } from "../rules/solitaire.js";
import { EditedSheet } from "./edited-sheet.js";
import { fairFace } from "./fair.js";
import { expect, needs, stillIn } from "./checks.js";
import { active, nextToPlay, seatAt, withAction, withSeat } from "./state.js";

/** @import { Event } from "./events.js" */
/** @import { Handlers, Seat, Table } from "./state.js" */

const SKIPS_BEFORE_BREAK = 2;

/** The seat, if the table is waiting for it. @param {Table} table @param {number} number */
export function onTurn(table, number) {
  const seat = whileRunning(table, number);
  if (seat.away) throw new Refused("on_break", { name: seat.name });
  if (!active(table).includes(number))
    throw new Refused("not_your_turn", { name: table.seats[table.turn].name });
  return seat;
}

/**
 * The seat, if it may play. With real dice the turn is only a guide.
 * @param {Table} table @param {number} number
 */
export function freeToPlay(table, number) {
  return table.settings.dice === "real" ? whileRunning(table, number) : onTurn(table, number);
}

/**
 * The seat's last box, and the position from which she wrote it.
 * @param {Table} table @param {number} number
 */
export function movable(table, number) {
  const { beforeWrite, position } = seatAt(table, number);
  needs(table, "app");
  expect(table, "playing");
  if (!beforeWrite) throw new Refused("nothing_to_move");
  return { origin: position.sheet.lastBox, before: beforeWrite };
}

/**
 * A seat's next throw, with the five faces that it shows afterwards.
 * @param {Table} table @param {string} secret @param {number} number @param {number[]} hold
 */
export function throwFor(table, secret, number, hold) {
  const [held, { position, salt }] = [asHold(hold), seatAt(table, number)];
  const moment = `${position.sheet.size + 1}:${position.throws + 1}`;
  // In a challenge, the dice that are thrown take the throw's run from its start.
  let taken = 0;
  const fresh = (/** @type {number} */ at) =>
    table.seed
      ? fairFace(table.seed, `challenge:${moment}:${taken++}`)
      : fairFace(secret, `${number}:${moment}:${at}:${salt ?? ""}`);
  const dice = POSITIONS.map((at) => (position.throws && held.includes(at) ? position.dice[at] : fresh(at)));
  return { type: "throw", seat: number, hold: held, dice };
}

/**
 * What it costs this seat to be too slow now.
 * @param {Table} table @param {number} number @returns {Event}
 */
export function skipFor(table, number) {
  const { position } = onTurn(table, number);
  return { type: "skip", seat: number, ...(table.settings.on_timeout === "strike" && position.forfeit()) };
}

/** @type {Handlers} */
export const PLAYING = {
  throw(table, { seat, hold, dice }) {
    needs(table, "app");
    const position = onTurn(table, seat).position.throw(dice, hold);
    if (position.dice.some((face, at) => face !== dice[at])) throw new Refused("held_die_moved");
    return step(table, seat, { position, hold, hasThrown: true, beforeWrite: null, keptMs: null });
  },

  announce(table, { seat, box }) {
    needs(table, "app");
    // Her step stays, and with it the dice that she holds.
    return withSeat(table, seat, { position: onTurn(table, seat).position.announce(box) });
  },

  write(table, { seat: number, box, points, extra_yam }) {
    const seat = freeToPlay(table, number);
    if (table.settings.dice === "real") {
      const { position, extraBoxes } = EditedSheet.of(seat).write(box, points, extra_yam).changes;
      return endTurn(table, number, position, { extraBoxes, skipsInARow: 0 });
    }
    if (extra_yam !== undefined) throw new Refused("needs_real_dice");
    const { position, extraBoxes } = seat;
    return endTurn(table, number, scored(position, box, points), {
      beforeWrite: position.announced ? null : position,
      extraBoxes: position.extraYam ? [...extraBoxes, box] : extraBoxes,
      skipsInARow: 0,
    });
  },

  move(table, event) {
    const { origin, before } = movable(table, event.seat);
    if (event.origin !== origin) throw new Refused("nothing_to_move");
    if (event.box === origin) throw new Refused("box_written", { box: origin });
    const extraBoxes = table.seats[event.seat].extraBoxes.map((box) => (box === origin ? event.box : box));
    return step(table, event.seat, { position: scored(before, event.box, event.points), extraBoxes });
  },

  skip(table, { seat: number, box, points }) {
    const [seat, right] = [onTurn(table, number), skipFor(table, number)];
    const { dice, clock_s } = table.settings;
    if (box !== right.box || points !== right.points || (dice === "app" && !clock_s))
      throw new Refused("wrong_skip");
    const position = box ? new Solitaire(seat.position.sheet.write(box, points)) : seat.position;
    const skipsInARow = (seat.skipsInARow + 1) % SKIPS_BEFORE_BREAK;
    return endTurn(table, number, position, {
      beforeWrite: box ? null : seat.beforeWrite,
      skips: seat.skips + 1,
      skipsInARow,
      away: skipsInARow === 0,
    });
  },

  hint(table, { seat }) {
    needs(table, "app");
    if (!table.settings.hints) throw new Refused("hints_off");
    if (!onTurn(table, seat).position.throws) throw new Refused("throw_first");
    return withSeat(table, seat, { hinted: true });
  },
};

/** @param {Table} table @param {number} number */
function whileRunning(table, number) {
  const seat = stillIn(table, number);
  if (table.countingDown) throw new Refused("not_started");
  if (table.paused) throw new Refused("paused");
  return seat;
}

/** @param {Solitaire} before @param {string} box @param {number} points */
function scored(before, box, points) {
  const after = before.write(box);
  const right = after.sheet.get(box);
  if (points !== right) throw new Refused("wrong_points", { points, right });
  return after;
}

/** @param {Table} table @param {number} number @param {Partial<Seat>} changes */
function step(table, number, changes) {
  return withSeat(table, number, { step: table.seats[number].step + 1, ...changes });
}

/** @param {Table} table @param {number} number @param {Solitaire} position @param {Partial<Seat>} changes */
function endTurn(table, number, position, changes) {
  const seat = table.seats[number];
  const away = (changes.away ?? seat.away) && !position.sheet.finished;
  const hold = position.throws ? seat.hold : [];
  if (table.settings.dice === "real" && position.sheet.size > seat.position.sheet.size)
    table = withAction(table, number, "write", position.sheet.lastBox ?? "");
  const after = step(table, number, { ...changes, position, hold, keptMs: null, away });
  return number === table.turn ? { ...after, turn: nextToPlay(after, number + 1) } : after;
}
