/** Check a finished game's dice against what this browser saw. See docs/programmers/formats.md. */

import { commitmentTo, fairFace } from "../../../engine/table/fair.js";
import type { GameEvent, Seat } from "../state.ts";

export interface GameRecord {
  secret: string | null;
  events: GameEvent[];
}

interface Witnessed {
  commitment: string;
  /** By player. */
  salts: Record<string, string>;
  /** The dice shown, by their event's `seq`. */
  throws: Map<number, number[]>;
}

/** How many throws were checked, or null if anything is not as promised. */
export function checkDice(
  { secret, events }: GameRecord,
  seats: Pick<Seat, "player" | "salt">[],
  seen: Witnessed,
) {
  if (!secret || commitmentTo(secret) !== seen.commitment) return null;
  if (seats.some(({ player, salt }) => player in seen.salts && seen.salts[player] !== salt)) return null;
  const turns = seats.map(() => ({ turn: 1, throws: 0, dice: [] as number[] }));
  const recorded = new Map<number, string>();
  for (const { seq, type, seat, box, hold, dice } of events) {
    if (type === "throw") {
      const now = turns[seat];
      now.throws++;
      now.dice = [0, 1, 2, 3, 4].map((position) =>
        hold.includes(position)
          ? now.dice[position]
          : fairFace(secret, `${seat}:${now.turn}:${now.throws}:${position}:${seats[seat].salt ?? ""}`),
      );
      if (String(now.dice) !== String(dice)) return null;
      recorded.set(seq, String(dice));
    } else if (type === "write" || (type === "skip" && box)) {
      turns[seat] = { turn: turns[seat].turn + 1, throws: 0, dice: [] };
    }
  }
  return [...seen.throws].every(([seq, dice]) => recorded.get(seq) === String(dice)) ? recorded.size : null;
}
