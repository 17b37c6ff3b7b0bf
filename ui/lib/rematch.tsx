/** A rematch leaves nobody behind: whatever page she is on, she hears of it and has her seat. */

import { signal } from "@preact/signals";
import { staysAtTable } from "./activity.ts";
import { request } from "./api.ts";
import { _ } from "./i18n.ts";
import { Icon } from "./icon.tsx";
import { served } from "./places.ts";
import { alone } from "./presence.ts";
import { worded } from "./refusals.ts";
import { enterGame, knownGames, recallGame, rememberGame } from "./server-games.ts";
import { EVENING_MS } from "./under-way.ts";

const ASK_EVERY_MS = 4000;
const MOST_WATCHED = 2;

const invitation = signal<{ id: string; address: string } | null>(null);

/** The token of an earlier game that holds a seat in this one, as it does in a rematch. */
export async function inheritedToken(id: string) {
  const tokens = [...new Set(knownGames().flatMap(([, { token }]) => token ?? []))];
  if (!tokens.length) return null;
  return (await request<{ token: string | null }>(`/api/games/${id}/tokens`, { body: { tokens } })).token;
}

async function lookForRematch(id: string) {
  const { next, status } = await request<{ next: string | null; status: string }>(`/api/games/${id}`);
  if (recallGame(id).invited && !["lobby", "playing"].includes(status)) rememberGame(id, { invited: false });
  if (!next) return;
  const token = recallGame(next).token ? null : await inheritedToken(next);
  rememberGame(id, { told: true });
  if (!token) return;
  rememberGame(next, { token, invited: true });
  await lookForRematch(next); // She is not called to one that has ended since.
}

function noteInvitation() {
  const [id, game] =
    knownGames().find(([, { invited, at }]) => invited && Date.now() - at < EVENING_MS) ?? [];
  if (id !== invitation.peek()?.id)
    invitation.value = id ? { id, address: enterGame(id, game?.token ?? null) } : null;
}

async function look(whateverTheAge: boolean) {
  if (document.hidden || alone.peek() || staysAtTable.peek()) return;
  const waiting = knownGames().filter(([, game]) => game.token && !game.followed && !game.told);
  for (const [id, { at }] of waiting.slice(0, MOST_WATCHED)) {
    if (location.pathname === `/g/${id}` || !(whateverTheAge || Date.now() - at < EVENING_MS)) continue;
    await lookForRematch(id).catch((error) => {
      if (worded(error).code === "game_not_found") rememberGame(id, { told: true, invited: false });
    });
  }
  noteInvitation();
}

export async function watchForRematches() {
  for (let first = true; served; first = false) {
    await look(first);
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  }
}

export function RematchCall() {
  if (!invitation.value || staysAtTable.value) return null;
  const { id, address } = invitation.value;
  function dismiss() {
    rememberGame(id, { invited: false });
    noteInvitation();
  }
  return (
    <div id="rematch-call" class="notice" role="alert" data-game={id}>
      <span>{_("The rematch is on, and your seat is waiting.")}</span>
      <a class="button primary" href={address}>
        {_("Go there")}
      </a>
      <button type="button" class="button quiet" aria-label={_("Close")} onClick={dismiss}>
        <Icon name="close" />
      </button>
    </div>
  );
}
