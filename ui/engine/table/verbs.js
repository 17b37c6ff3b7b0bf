/** Each verb, declared once: who may give it, what it takes, its event, and when a page offers it. */

import { Refused } from "../rules/errors.js";
import { ANY_PLAYER, HOST, OWNER, OWNER_OR_HOST } from "./access.js";
import { playerName } from "./checks.js";
import { movable, onTurn, skipFor, throwFor } from "./playing.js";
import { allowanceMs } from "./settings.js";
import { MAX_SEATS, active, isFinished, isOver, isRematched, seatAt } from "./state.js";

/** @import { Right } from "./access.js" */
/** @import { Event } from "./events.js" */
/** @import { Seat, Table } from "./state.js" */

/** @typedef {{do: string, seat?: number, step?: number, player?: string} & Record<string, any>} Command */

/** @typedef {{table: Table, secret: string, leftMs: number | null}} Context what an event may depend on */

/**
 * @typedef {object} Verb
 * @property {Right} right
 * @property {(context: Context, command: any) => Event} [event] a verb without one is no command
 * @property {string[]} [takes] the fields that it cannot do without
 * @property {boolean} [stepped] whether the command quotes its seat's step
 * @property {(table: Table) => boolean} [atTable] when a page offers it for the table
 * @property {(table: Table, seat: Seat) => boolean} [atSeat] when a page offers it for a seat
 */

/** @typedef {NonNullable<Verb["event"]>} Maker */

/**
 * For an event that is named after its verb, and holds the command's fields and nothing else.
 * @type {Maker}
 */
const plain = (_, command) => ({
  type: command.do,
  ...Object.fromEntries((VERBS[command.do].takes ?? []).map((name) => [name, command[name]])),
});

/** An entry of real dice, which may come from an extra Yam. @type {Maker} */
const entry = (context, command) => ({
  ...plain(context, command),
  points: command.points,
  ...(command.extra_yam !== undefined && { extra_yam: command.extra_yam }),
});

/** A game here starts at once, so the lobby's verbs always come too late. @type {Maker} */
function tooLate({ table }) {
  throw new Refused(isOver(table) ? "game_over" : "already_started");
}

/** @type {Maker} */
function write(context, command) {
  const [{ table }, { seat, box, points }] = [context, command];
  if (table.settings.dice === "app")
    return { type: "write", seat, box, points: onTurn(table, seat).position.write(box).sheet.get(box) };
  if (points === undefined) throw new Refused("missing_key", { key: "points" });
  return entry(context, command);
}

/** @type {Maker} */
function move({ table }, { seat, box }) {
  const { origin, before } = movable(table, seat);
  return { type: "move", seat, origin, box, points: before.write(box).sheet.get(box) };
}

/** @type {Maker} */
function undo({ table }, { seat }) {
  const box = seatAt(table, seat).position.sheet.lastBox;
  if (box === null) throw new Refused("nothing_to_undo");
  return { type: "undo", seat, box };
}

/** @type {Maker} */
function takeBack({ table }, { seat }) {
  const action = seatAt(table, seat).actions.at(-1);
  if (!action) throw new Refused("nothing_to_undo");
  return { type: "take_back", seat, box: action.box };
}

/** Nobody can ask for a seat here. @type {Maker} */
function nobodyAsks({ table }) {
  throw new Refused(isOver(table) ? "game_over" : "nobody_asks");
}

/** @type {Maker} */
function skip({ table }, { seat }) {
  if (table.settings.dice === "app") throw new Refused("needs_real_dice");
  return skipFor(table, seat);
}

/** @type {Maker} */
function takeBreak({ table, leftMs }, { seat }) {
  return {
    type: "break",
    seat,
    ...(leftMs !== null && { left_ms: Math.min(leftMs, allowanceMs(table.settings)) }),
  };
}

/** @param {Table} table @param {Seat} seat */
const present = (table, seat) => table.status === "playing" && !seat.left;

/** @param {Table} table @param {Seat} seat */
const correctable = ({ settings, status }, { left, position }) =>
  settings.dice === "real" && status !== "abandoned" && !left && position.sheet.size > 0;

/** @param {Table} table @param {Seat} seat */
const reopenable = (table, seat) => correctable(table, seat) && !isRematched(table);

/** @param {Table} table @param {Seat} seat */
const skippable = (table, seat) =>
  table.settings.dice === "real" &&
  table.seats.length > 1 &&
  active(table).includes(table.seats.indexOf(seat));

const SEAT = ["seat"];

/**
 * Python's, in its order, less those that are no command and need a lobby or a second phone.
 * @type {Record<string, Verb>}
 */
export const VERBS = {
  start: { right: HOST, event: tooLate },
  reorder: { right: HOST, event: tooLate },
  draw: { right: HOST, event: tooLate },
  pause: { right: HOST, event: plain, atTable: (table) => table.status === "playing" && !table.paused },
  resume: { right: HOST, event: plain, atTable: (table) => table.status === "playing" && table.paused },
  abandon: { right: HOST, event: plain, atTable: (table) => !isOver(table) },
  rematch: {
    right: ANY_PLAYER,
    event: plain,
    atTable: (table) => isOver(table) && !isRematched(table) && !table.seed,
  },
  pace: {
    right: ANY_PLAYER,
    event: plain,
    takes: ["pace_ms"],
    atTable: (table) => !isOver(table) && table.seats.some((seat) => seat.bot && !seat.left),
  },
  add_player: {
    right: HOST,
    event: ({ table }, { name }) => ({
      type: "admit",
      player: `late-${table.atMs}-${table.seq}`,
      name: playerName(name),
    }),
    takes: ["name"],
    atTable: (table) => table.status === "playing" && table.seats.length < MAX_SEATS && !table.seed,
  },
  admit: { right: HOST, event: nobodyAsks, takes: ["guest"] },
  decline: { right: HOST, event: nobodyAsks, takes: ["guest"] },
  // `play` stands for the next five, whose moments the seat's own state gives.
  play: { right: OWNER, atSeat: (_, seat) => !seat.left },
  salt: { right: OWNER, event: plain, takes: ["seat", "salt"] },
  throw: {
    right: OWNER,
    event: ({ table, secret }, { seat, hold = [] }) => throwFor(table, secret, seat, hold),
    takes: SEAT,
    stepped: true,
  },
  announce: { right: OWNER, event: plain, takes: ["seat", "box"], stepped: true },
  write: { right: OWNER, event: write, takes: ["seat", "box"], stepped: true },
  move: { right: OWNER, event: move, takes: ["seat", "box"], stepped: true },
  correct: {
    right: OWNER,
    event: entry,
    takes: ["seat", "box", "points"],
    stepped: true,
    atSeat: correctable,
  },
  undo: { right: OWNER, event: undo, takes: SEAT, stepped: true, atSeat: reopenable },
  erase: { right: OWNER, event: plain, takes: ["seat", "box"], stepped: true, atSeat: reopenable },
  relocate: {
    right: OWNER,
    event: entry,
    takes: ["seat", "origin", "box", "points"],
    stepped: true,
    atSeat: (table, seat) => reopenable(table, seat) && !isFinished(seat),
  },
  take_back: {
    right: OWNER,
    event: takeBack,
    takes: SEAT,
    stepped: true,
    atSeat: (table, { actions, left }) =>
      actions.length > 0 && table.status !== "abandoned" && !left && !isRematched(table),
  },
  skip: { right: ANY_PLAYER, event: skip, takes: SEAT, stepped: true, atSeat: skippable },
  break: {
    right: OWNER_OR_HOST,
    event: takeBreak,
    takes: SEAT,
    atSeat: (table, seat) => present(table, seat) && !seat.away && !seat.bot && !isFinished(seat),
  },
  back: {
    right: OWNER,
    event: plain,
    takes: SEAT,
    atSeat: (table, seat) => present(table, seat) && seat.away,
  },
  leave: {
    right: OWNER_OR_HOST,
    event: plain,
    takes: SEAT,
    atSeat: (table, seat) => present(table, seat) && !isFinished(seat),
  },
  remove: { right: OWNER_OR_HOST, event: tooLate },
  rename: {
    right: OWNER_OR_HOST,
    event: (_, { seat, name }) => ({ type: "rename", seat, name: playerName(name) }),
    takes: ["seat", "name"],
    atSeat: (table, seat) => !seat.bot && !isRematched(table) && table.status !== "abandoned",
  },
  hint: {
    right: OWNER,
    event: plain,
    takes: SEAT,
    atSeat: (table, seat) => table.settings.hints && table.settings.dice === "app" && present(table, seat),
  },
  charm: {
    right: OWNER,
    atSeat: (table) => table.status === "playing" && table.seats.some((other) => other.bot && !other.left),
  },
};
export const COMMANDS = Object.keys(VERBS).filter((name) => VERBS[name].event);

/** Refuse a command that is not this device's to give. @param {Table} table @param {Command} command */
export function authorize(table, command) {
  if (!VERBS[command.do].right(table, command.seat)) throw new Refused("not_your_seat");
}

/** The verbs that this device is allowed, and that make sense now. @param {Table} table */
export function may(table) {
  const names = Object.keys(VERBS);
  const atSeat = (/** @type {Seat} */ seat, /** @type {number} */ number) =>
    names.filter((name) => VERBS[name].atSeat?.(table, seat) && VERBS[name].right(table, number));
  return {
    table: names.filter((name) => VERBS[name].atTable?.(table) && VERBS[name].right(table, undefined)),
    seats: Object.fromEntries(table.seats.map((seat, number) => [seat.player, atSeat(seat, number)])),
  };
}

/** @param {Table} table @param {Command} command */
export function checkFresh(table, { do: verb, seat, step, player }) {
  if (player !== undefined && seatAt(table, seat).player !== player) throw new Refused("seats_changed");
  if (VERBS[verb].stepped && seatAt(table, seat).step !== step) throw new Refused("stale_step");
}

/** @param {Command} command @param {Context} context */
export function eventFor(command, context) {
  const { event, takes = [] } = VERBS[command.do];
  if (!event) throw new Refused("unknown_action", { action: command.do });
  const key = takes.find((name) => command[name] === undefined);
  if (key) throw new Refused("missing_key", { key });
  return event(context, command);
}
