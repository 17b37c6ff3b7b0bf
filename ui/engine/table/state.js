/** A table at one moment: its seats, and who may play. Neither ever changes: an event gives new ones. */

import { Refused } from "../rules/errors.js";

/** @import { RuleSet } from "../rules/ruleset.js" */
/** @import { Solitaire } from "../rules/solitaire.js" */
/** @import { Entry, Standing } from "./events.js" */
/** @import { Settings } from "./settings.js" */

export const MAX_SEATS = 12;
export const MAX_NAME = 40;
export const MAX_EVENTS = 10_000;
export const MAX_STANDINGS = 32;
const MAX_ACTIONS = 100;

/**
 * A change to a sheet of real dice, with what it takes to undo it.
 * @typedef {{seq: number, type: string, box: string} & Earlier} Action
 * @typedef {{origin: string | null, earlier_points: number | null, earlier_extra: boolean}} Earlier
 */

/**
 * `yam.table.state` says what each field means.
 * @typedef {object} Seat
 * @property {string} player
 * @property {string} name
 * @property {Solitaire} position
 * @property {boolean} host
 * @property {string | null} bot
 * @property {number} step
 * @property {string | null} salt
 * @property {boolean} hasThrown
 * @property {number[]} hold
 * @property {Solitaire | null} beforeWrite
 * @property {boolean} away
 * @property {boolean} left
 * @property {boolean} hinted
 * @property {number} skips
 * @property {number} skipsInARow
 * @property {number} breaks
 * @property {number} playedMs
 * @property {number} clockSeq
 * @property {number | null} keptMs
 * @property {Action[]} actions
 * @property {boolean} late
 * @property {boolean} cameAfterEnd
 * @property {string[]} extraBoxes
 */

/**
 * @typedef {object} Table
 * @property {RuleSet} rules
 * @property {Settings} settings
 * @property {string | null} commitment
 * @property {string | null} seed
 * @property {boolean} retry
 * @property {string | null} zone
 * @property {number} round
 * @property {Standing[]} earlierStandings
 * @property {number} seq
 * @property {number} createdAtMs
 * @property {number} atMs
 * @property {Seat[]} seats
 * @property {"lobby" | "playing" | "finished" | "abandoned"} status `lobby` only while a game is being made
 * @property {boolean} hasFinished
 * @property {number} turn
 * @property {boolean} countingDown
 * @property {boolean} paused
 * @property {number | null} rematchedAtMs
 * @property {number} elapsedMs
 * @property {Entry[]} recent
 * @property {number | null} botPaceMs
 */

/** @typedef {Record<string, (table: Table, entry: Entry) => Table>} Handlers by type of event */

/** @param {Seat} seat */
export const isFinished = (seat) => seat.position.sheet.finished;

/** @param {Seat} seat */
export const canPlay = (seat) => !(seat.away || seat.left || isFinished(seat));

/** @param {Table} table */
export const isOver = ({ status }) => status === "finished" || status === "abandoned";

/** @param {Table} table */
export const isRematched = (table) => table.rematchedAtMs !== null;

/** The seats that the table is waiting for. @param {Table} table */
export function active({ status, countingDown, paused, settings, seats, turn }) {
  if (status !== "playing" || countingDown || paused) return [];
  return (settings.order === "race" ? [...seats.keys()] : [turn]).filter((number) => canPlay(seats[number]));
}

/** Equal totals share a rank. A player who left has none. @param {Table} table */
export function ranks({ seats }) {
  const totals = seats.map((seat) => (seat.left ? null : seat.position.sheet.total));
  return totals.map((total) =>
    total === null ? null : 1 + totals.filter((other) => other !== null && other > total).length,
  );
}

/** @param {Table} table @param {number | null | undefined} number */
export function seatAt({ seats }, number) {
  const seat = typeof number === "number" && seats[number];
  if (!seat) throw new Refused("unknown_seat", { seat: number ?? null });
  return seat;
}

/** @param {Table} table @param {number} number @param {Partial<Seat>} changes @returns {Table} */
export function withSeat(table, number, changes) {
  const seats = [...table.seats];
  seats[number] = { ...seatAt(table, number), ...changes };
  return { ...table, seats };
}

/**
 * Note what the next event does to a sheet.
 * @param {Table} table @param {number} number @param {string} type @param {string} box
 * @param {Earlier} [earlier] the entry that it removed or replaced
 */
export function withAction(table, number, type, box, earlier) {
  const none = { origin: null, earlier_points: null, earlier_extra: false };
  const action = { seq: table.seq + 1, type, box, ...(earlier ?? none) };
  return withSeat(table, number, {
    actions: [...table.seats[number].actions.slice(1 - MAX_ACTIONS), action],
  });
}

/**
 * The first seat from `start` on that can play; `start` itself if none can.
 * @param {Table} table @param {number} start
 */
export function nextToPlay({ seats }, start) {
  const round = seats.map((_, offset) => (start + offset) % seats.length);
  return round.find((number) => canPlay(seats[number])) ?? round[0];
}

/**
 * The turns that she has missed, and will catch up at the end.
 * @param {Table} table @param {number} number
 */
export function turnsBehind({ seats, settings, turn }, number) {
  // The seats before the marker have had their chance in the round under way.
  const done = seats.map(
    (seat, other) => seat.position.sheet.size - Number(settings.order === "turns" && other < turn),
  );
  const { left, position } = seats[number];
  return left ? 0 : Math.min(Math.max(...done) - done[number], position.sheet.turnsLeft);
}
