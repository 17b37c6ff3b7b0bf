/** This device's moves that have no answer yet, and how the table will look once they are taken. */

import type { Seat, State } from "./state.ts";

/** The fields of a command that changes a seat's dice or sheet. */
export interface Fields {
  box?: string;
  points?: number;
  hold?: number[];
  origin?: string;
  extra_yam?: boolean;
}

export interface Move {
  action: string;
  player: string;
  /** The seat's step that it quotes. */
  step: number;
  /** On `performance.now()`. */
  at: number;
  /** The box that it fills. */
  box?: string;
  points?: number;
  emptied?: string;
  /** The fields of its command, if it is an entry that others may follow unanswered. */
  queued?: Fields;
}

/** By box: the points that it awaits, or null if it is being emptied. */
export type PendingBoxes = Map<string, number | null>;

export function pendingBoxes(moves: Move[], seat: Seat) {
  const boxes: PendingBoxes = new Map();
  for (const { player, box, points, emptied } of moves) {
    if (player !== seat.player) continue;
    if (emptied) boxes.set(emptied, null);
    if (box && points !== undefined) boxes.set(box, points);
  }
  // A move's state comes before its answer.
  for (const [box, points] of boxes) if (points === (seat.sheet[box] ?? null)) boxes.delete(box);
  return boxes;
}

/** A seat's sheet, with its pending entries. */
export function expectedSheet(moves: Move[], seat: Seat) {
  const sheet = { ...seat.sheet };
  for (const [box, points] of pendingBoxes(moves, seat)) {
    if (points === null) delete sheet[box];
    else sheet[box] = points;
  }
  return sheet;
}

/** Real dice go on round the table while the link is down, and the next entry belongs on the next sheet. */
export function expectedActive(moves: Move[], { active, seats, settings }: State, boxCount: number) {
  if (!moves.length || !active.length || settings.dice !== "real" || settings.order !== "turns")
    return active;
  const plays = seats.map(
    (seat) => !seat.away && !seat.left && Object.keys(expectedSheet(moves, seat)).length < boxCount,
  );
  let [up] = active;
  for (const { action, player, box = "" } of moves) {
    if (action !== "write" || player !== seats[up].player || box in seats[up].sheet) continue;
    const round = seats.map((_, ahead) => (up + 1 + ahead) % seats.length);
    up = round.find((number) => plays[number]) ?? up;
  }
  return [up];
}
