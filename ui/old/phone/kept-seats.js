/** Safari erases what pages store after seven days without a visit. A server's cookie keeps the seats. */

import { request } from "../shared/api.js";
import { keepsGames, knownGames, recall, recallGame, remember, rememberGame } from "../shared/memory.js";
import { served } from "../shared/places.js";
import { ignoreRefusal } from "../shared/refusals.js";
import { isAlone } from "./presence.js";

/** @returns {Record<string, string>} */
function tokens() {
  return Object.fromEntries(knownGames().flatMap(([id, { token }]) => (token ? [[id, token]] : [])));
}

/** @param {Record<string, string>} held */
const fingerprint = (held) => Object.entries(held).sort().join();

async function exchange() {
  const [held, sent] = [tokens(), recall("seats_sent", /** @type {string | null} */ (null))];
  if (isAlone() || fingerprint(held) === sent) return;
  /** @type {{tokens: Record<string, string>}} */
  const kept = await request("/api/kept-seats", { body: { tokens: held } });
  // Only a browser that has forgotten everything takes seats back: any other has let them go on purpose.
  const lost = Object.entries(kept.tokens).filter(([id]) => sent === null && !recallGame(id).token);
  for (const [id, token] of lost.reverse()) rememberGame(id, { token });
  remember("seats_sent", fingerprint({ ...held, ...Object.fromEntries(lost) }));
  // The page was drawn for someone with no seat.
  if (lost.length && keepsGames()) location.reload();
}

export function keepSeats() {
  if (!served) return;
  let last = Promise.resolve();
  const again = () => (last = last.then(exchange).catch(ignoreRefusal));
  addEventListener("yam-seated", again);
  again();
}
