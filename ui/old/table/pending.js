/** This device's moves that have no answer yet, and how the table will look once they are taken. */

import { recallGame, rememberGame } from "../shared/memory.js";

/** @import { Seat, State } from "./state.js" */

/**
 * @typedef {object} Move
 * @property {string} action
 * @property {string} player
 * @property {number} step the seat's step that it quotes
 * @property {number} at on `performance.now()`
 * @property {string} [box] the box that it fills
 * @property {number} [points]
 * @property {string} [emptied] the box that it empties
 * @property {object} [queued] the fields of its command, if it is an entry that others may follow unanswered
 */

/** Entries for real dice pile up while the link is down, and a reload must not lose them. @param {string} id @param {Move[]} moves */
export function keepQueued(id, moves) {
  rememberGame(id, { queued: moves.filter((move) => move.queued) });
}

/** Those that an earlier page left, less what the server got all the same. @param {string} id @param {Seat[]} own */
export function leftQueued(id, own) {
  return (recallGame(id).queued ?? []).flatMap((move) => {
    const seat = own.find(({ player, step }) => player === move.player && step <= move.step);
    return seat ? [{ move, seat }] : [];
  });
}

/**
 * The boxes that these moves change: their points, or null for one that is emptied.
 * @param {Move[]} moves @param {Seat} seat
 */
export function pendingBoxes(moves, seat) {
  /** @type {Map<string, number | null>} */
  const boxes = new Map();
  for (const { player, box, points, emptied } of moves) {
    if (player !== seat.player) continue;
    if (emptied) boxes.set(emptied, null);
    if (box && points !== undefined) boxes.set(box, points);
  }
  // A move's state comes before its answer.
  for (const [box, points] of boxes) if (points === (seat.sheet[box] ?? null)) boxes.delete(box);
  return boxes;
}

/** A seat's sheet, with its pending entries. @param {Move[]} moves @param {Seat} seat */
export function expectedSheet(moves, seat) {
  const sheet = { ...seat.sheet };
  for (const [box, points] of pendingBoxes(moves, seat)) {
    if (points === null) delete sheet[box];
    else sheet[box] = points;
  }
  return sheet;
}

/**
 * Real dice go on round the table while the link is down, and the next entry belongs on the next sheet.
 * @param {Move[]} moves @param {State} state @param {number} boxes how many a sheet has
 */
export function expectedActive(moves, { active, seats, settings }, boxes) {
  if (!moves.length || !active.length || settings.dice !== "real" || settings.order !== "turns")
    return active;
  const plays = seats.map(
    (seat) => !seat.away && !seat.left && Object.keys(expectedSheet(moves, seat)).length < boxes,
  );
  let [up] = active;
  for (const { action, player, box = "" } of moves) {
    if (action !== "write" || player !== seats[up].player || box in seats[up].sheet) continue;
    const round = seats.map((_, ahead) => (up + 1 + ahead) % seats.length);
    up = round.find((number) => plays[number]) ?? up;
  }
  return [up];
}
