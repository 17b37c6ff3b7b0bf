/** Safari erases what pages store after seven days without a visit. A server's cookie keeps the seats. */

import { request } from "./api.ts";
import { recall, remember } from "./memory.ts";
import { served } from "./places.ts";
import { alone } from "./presence.ts";
import { ignoreRefusal } from "./refusals.ts";
import { keepsGames, knownGames, recallGame, rememberGame, seatsTaken } from "./server-games.ts";

type Tokens = Record<string, string>;

const fingerprint = (held: Tokens) => Object.entries(held).sort().join();

async function exchange() {
  const held: Tokens = Object.fromEntries(
    knownGames().flatMap(([id, { token }]) => (token ? [[id, token]] : [])),
  );
  const sent = recall<string | null>("seats_sent", null);
  if (alone.peek() || fingerprint(held) === sent) return;
  const kept = await request<{ tokens: Tokens }>("/api/kept-seats", { body: { tokens: held } });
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
  seatsTaken.subscribe(() => {
    last = last.then(exchange).catch(ignoreRefusal);
  });
}
