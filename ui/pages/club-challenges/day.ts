/** A club's ranking of one day's challenges. They count in none of its other figures. */

import type { ClubResult } from "../../lib/board/club-results.ts";
import { firstTries } from "../../lib/board/games.ts";
import { dayOf } from "../../lib/board/period.ts";
import type { Seat } from "../../lib/board/result.ts";

export interface Line {
  rank: number;
  name: string;
  value: number;
}

/** The full challenge, then the short one. */
export function dayBoards(results: readonly ClubResult[], day: string) {
  const tries = firstTries(results.filter((result) => result.challenge_day === day));
  return [day, `${day}-short`].map((seed) => {
    const seats = tries.flatMap(({ result, people }) => (result.seed === seed ? [...people.values()] : []));
    const reviewed = seats.filter((seat) => seat.lost !== undefined);
    return {
      seed,
      byScore: ranked(seats, (seat) => seat.total, "highest"),
      // To the tenth that is shown, so that figures that look equal share a rank.
      byPointsLost: ranked(reviewed, (seat) => Math.round(10 * Number(seat.lost)) / 10, "lowest"),
    };
  });
}

function ranked(seats: Seat[], valueIn: (seat: Seat) => number, best: "highest" | "lowest"): Line[] {
  const values = seats.map(valueIn);
  const isBetter = (one: number, other: number) => (best === "highest" ? one > other : one < other);
  return seats
    .map(({ name }, at) => ({
      rank: 1 + values.filter((value) => isBetter(value, values[at])).length,
      name,
      value: values[at],
    }))
    .sort((one, other) => one.rank - other.rank);
}

/** It may be tomorrow further east. Any later day comes from a wrong clock, and waits for its turn. */
export function neighbours(results: readonly ClubResult[], day: string, now: Date) {
  const tomorrow = dayOf(new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1, 12));
  const played = results.flatMap((result) => result.challenge_day ?? []).filter((one) => one <= tomorrow);
  const days = [dayOf(now), ...played].sort();
  return { earlier: days.filter((one) => one < day).at(-1), later: days.find((one) => one > day) };
}
