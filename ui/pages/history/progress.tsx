/** What a player should work on, from the games that this phone ran. The coach is fetched once the board is drawn. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { fold } from "../../engine/rules/text.js";
import type { DatedGame } from "../../lib/coach/work-on.tsx";
import type { Game } from "../../lib/history/games.ts";
import { games } from "../../lib/history/state.ts";

type Coach = typeof import("../../lib/coach/work-on.tsx");

/** Hinted games and challenges teach too. With no rules given, those of her latest game. */
function gamesToStudy(all: Game[], name: string, most: number, fingerprint?: string) {
  const studied: DatedGame[] = [];
  let rules = fingerprint;
  for (const game of all) {
    if (studied.length === most) break;
    if (game.own?.settings.dice !== "app" || game.status !== "finished") continue;
    if (rules && rules !== game.fingerprint) continue;
    const seat = game.seats.findIndex((one) => one.rank && !one.bot && fold(one.name) === fold(name));
    if (seat < 0) continue;
    rules = game.fingerprint;
    studied.push({ id: game.own.id, local: true, seat, date: game.played_at });
  }
  return studied;
}

export function HerProgress({ name, fingerprint }: { name: string; fingerprint?: string }) {
  const [coach, setCoach] = useState<Coach>();
  useEffect(() => void import("../../lib/coach/work-on.tsx").then(setCoach), []);
  const all = games.value ?? [];
  const studied = useMemo(
    () => (coach ? gamesToStudy(all, name, coach.GAMES_STUDIED, fingerprint) : []),
    [coach, all, name, fingerprint],
  );
  return coach && studied.length ? <coach.WorkOn games={studied} /> : null;
}
