/** How things stood when this page opened. */

import { effect } from "@preact/signals";
import { recallGame, rememberGame } from "../../lib/server-games.ts";
import { EVENING_MS } from "../../lib/under-way.ts";
import { table } from "./table.ts";

export const arrival = {
  /** The game was over, and has stayed so. */
  over: false,
  next: null as string | null,
  /** This device played here tonight, and has not gone on to a rematch. */
  missedRematch: false,
};

export function noteArrival() {
  const { id } = table.link;
  const { followed, at } = recallGame(id);
  arrival.over = table.over;
  arrival.next = table.state.next;
  arrival.missedRematch = !followed && Date.now() - at < EVENING_MS;
  let closed: boolean | undefined;
  effect(() => {
    arrival.over &&= table.over;
    if (!table.mine.length || closed === table.over) return;
    closed = table.over;
    rememberGame(id, { closed });
  });
}
