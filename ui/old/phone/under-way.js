/** The game that this phone is in the middle of, known without opening its storage. */

import { EVENING_MS, recall, remember } from "../shared/memory.js";

/** @returns {string | null} its id */
export function gameUnderWay() {
  const { id, at } = recall("under_way", { id: null, at: 0 });
  return Date.now() - at < EVENING_MS ? id : null;
}

/** @param {string} id @param {boolean} playing */
export function noteUnderWay(id, playing) {
  if (playing) remember("under_way", { id, at: Date.now() });
  else if (gameUnderWay() === id) remember("under_way", null);
}
