/** The game that this phone is in the middle of, known without opening its storage. */

import { recall, remember } from "./memory.ts";

/** A game left for longer is still there to resume, but no longer calls anyone or holds anything up. */
export const EVENING_MS = 3 * 3600_000;

/** Its id. */
export function gameUnderWay() {
  const { id, at } = recall<{ id: string | null; at: number }>("under_way", { id: null, at: 0 });
  return Date.now() - at < EVENING_MS ? id : null;
}

export function noteUnderWay(id: string, playing: boolean) {
  if (playing) remember("under_way", { id, at: Date.now() });
  else if (gameUnderWay() === id) remember("under_way", null);
}
