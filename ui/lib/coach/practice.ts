/** The address of the puzzles of one habit, which names the games to find them in. */

import { pageAddress } from "../places.ts";
import type { PlayedGame } from "./finished-games.ts";
import { HABITS, type Habit } from "./habits.ts";
import { RECENT_GAMES } from "./progress.ts";

export function practiceAddress(habit: Habit, games: PlayedGame[]) {
  const listed = games.map(({ id, local, seat }) => `${local ? "phone" : "server"}:${seat}:${id}`);
  return `${pageAddress("puzzles")}#${new URLSearchParams({ habit, games: listed.join() })}`;
}

export function addressedPractice() {
  const carried = new URLSearchParams(location.hash.slice(1));
  const habit = HABITS.find((name) => name === carried.get("habit"));
  const listed = (carried.get("games") ?? "").matchAll(/(phone|server):(\d+):([^,]+)/g);
  const games = Array.from(listed, ([, place, seat, id]) => ({
    id,
    local: place === "phone",
    seat: Number(seat),
  }));
  return habit && { habit, games: games.slice(0, RECENT_GAMES) };
}
