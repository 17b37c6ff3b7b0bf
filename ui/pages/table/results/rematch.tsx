/** The way on to the next game. */

import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { _ } from "../../../lib/i18n.ts";
import { rememberGame } from "../../../lib/server-games.ts";
import { arrival } from "../arrival.ts";
import { EditedRules } from "../edited-rules.tsx";
import { table } from "../table.ts";

/** The last tap of a game must not bounce onto Rematch. */
const SETTLE_MS = 500;

/** The rematch that has been looked up. It has no address if it was deleted. */
const found = signal<{ id: string; address: string | null } | null>(null);
let hasAsked = false;

async function follow(id: string, goThere: boolean) {
  const address = await table.link.follow(id);
  if (table.state.next !== id) return;
  found.value = { id, address };
  hasAsked &&= Boolean(address);
  if (!address) return;
  if (table.mine.length) rememberGame(table.link.id, { followed: true });
  if (goThere) location.replace(address);
}

async function askForRematch(lobby: boolean) {
  if (hasAsked) return;
  hasAsked = true;
  hasAsked = await table.send("rematch", null, { lobby });
}

/** A phone that slept through the rematch catches up. One that comes back to read this game stays. */
export function useRematch() {
  const { next } = table.state;
  useLayoutEffect(() => {
    const { mine } = table;
    const walkedOut = mine.length > 0 && mine.every((seat) => seat.left);
    const isNews = next !== arrival.next || (arrival.missedRematch && mine.length > 0);
    if (next) follow(next, hasAsked || !table.link.id || (isNews && !walkedOut));
  }, [next]);
}

export function WaysOn() {
  const [settled, setSettled] = useState(arrival.over);
  useEffect(() => void setTimeout(() => setSettled(true), SETTLE_MS), []);
  const { next } = table.state;
  const { server } = table.link;
  const known = found.value?.id === next ? found.value : null;
  const deleted = known && !known.address;
  const stays = table.mine.some((seat) => !seat.left) || !server;
  function goOn(event: Event) {
    event.preventDefault(); // It may have been deleted since.
    if (next) follow(next, true);
  }
  return (
    <>
      {(table.may("rematch") || (deleted && stays)) && (
        <div id="again" class="stack" inert={!settled}>
          <button
            id="rematch"
            type="button"
            class="button primary large"
            onClick={() => askForRematch(false)}
          >
            {_("Rematch")}
          </button>
          {server && (
            <button id="change-players" type="button" class="button" onClick={() => askForRematch(true)}>
              {_("Rematch with other players")}
            </button>
          )}
          <EditedRules />
        </div>
      )}
      {known?.address && (
        <a id="next-game" class="button primary large" href={known.address} onClick={goOn}>
          {_("Go to the next game")}
        </a>
      )}
    </>
  );
}
