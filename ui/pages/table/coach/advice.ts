/** Advice for a seat, from this phone's solver. */

import { analyse } from "../../../lib/coach/analysis.ts";
import { findMove, type Position, positionOf } from "../../../lib/coach/moves.ts";
import type { Analysis } from "../../../solver/types.js";
import { type Seat, turnsPlayed } from "../state.ts";
import { table } from "../table.ts";

/** From here on, the rivals' sheets may change what is best. */
const LAST_TURNS = 6;
const NOTABLE_CHANCE = 0.005;

const sheetOf = ({ sheet, extra_yams }: Seat) => (extra_yams ? { ...sheet, extra_yams } : sheet);

export const positionAt = (seat: Seat): Position =>
  positionOf({ ...seat, sheet: sheetOf(seat), throw: seat.throws });

/** An announcement leaves the step as it was. */
export const momentOf = ({ player, step, announced }: Seat) => `${player} ${step} ${announced}`;

/** By chances where a gamble pays; otherwise by points, which say more. */
async function workOut(seat: Seat) {
  const { kit, state } = table;
  const steady = await analyse(kit, positionAt(seat));
  const rivals = state.seats.filter((other) => other.player !== seat.player && !other.left).map(sheetOf);
  if (steady.approximate || !rivals.length || kit.layout.boxes.length - turnsPlayed(seat) > LAST_TURNS)
    return steady;
  const bold = await analyse(kit, positionAt(seat), { rivals });
  const safe = findMove(bold.options, steady.options[0]);
  return (bold.options[0].chance ?? 0) - (safe?.chance ?? 0) > NOTABLE_CHANCE ? bold : steady;
}

let latest: { moment: string; advice: Promise<Analysis> } | undefined;

/** It is worked out once a position, unless it fails. */
export function adviceFor(seat: Seat) {
  if (latest?.moment === momentOf(seat)) return latest.advice;
  const asked = { moment: momentOf(seat), advice: workOut(seat) };
  latest = asked;
  asked.advice.catch(() => {
    if (latest === asked) latest = undefined;
  });
  return asked.advice;
}

/** Whether the game now says that she had help. No advice is used until it does. */
export async function markAsHinted({ player }: Seat) {
  const seat = table.seatOf(player);
  return Boolean(seat && (seat.hinted || (await table.send("hint", seat))));
}
