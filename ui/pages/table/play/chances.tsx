/** The TV view's winning chances, above each sheet. The server works them out after each write. */

import { effect, signal } from "@preact/signals";
import { _ } from "../../../lib/i18n.ts";
import { table } from "../table.ts";

const PAUSE_MS = 1000;
const RETRY_MS = 10_000;
/** With more sheets than this, a bar has room for its figure alone. */
const WORDS_UP_TO = 8;

/** By player. */
export const chances = signal(new Map<string, number>());

/** What the chances depend on; empty when there are none to show. */
function position() {
  const staying = table.state.seats.filter((seat) => !seat.left);
  if (table.status !== "playing" || staying.length < 2) return "";
  return JSON.stringify(staying.map(({ player, sheet }) => [player, sheet]));
}

export function followChances() {
  const { server, id } = table.link;
  if (id || !server) return;
  const asking = signal(false);
  let shownFor = "";

  const ask = async (asked: string) => {
    const { seats } = table.state;
    asking.value = true;
    const answer = await server.chances().catch(() => null);
    shownFor = answer ? asked : "";
    const known = answer && position() ? [...seats.keys()].filter((at) => !seats[at].left) : [];
    chances.value = new Map(known.map((at) => [seats[at].player, answer?.chances[at] ?? 0]));
    await new Promise((resolve) => setTimeout(resolve, answer ? PAUSE_MS : RETRY_MS));
    asking.value = false;
  };

  effect(() => {
    const now = position();
    if (!now) chances.value = new Map();
    else if (!asking.value && now !== shownFor) ask(now);
  });
}

export function Chance({ player }: { player: string }) {
  const chance = chances.value.get(player);
  if (chance === undefined) return null;
  // While the game runs, rounding must not say that it is over.
  const sign = chance < 0.01 ? "<\u00a0" : chance > 0.99 ? ">\u00a0" : "";
  const n = sign + Math.min(Math.max(Math.round(100 * chance), 1), 99);
  return (
    <p class="chance" style={{ "--chance": String(chance) }}>
      {chances.value.size > WORDS_UP_TO ? _("{n}%", { n }) : _("Wins: {n}%", { n })}
    </p>
  );
}
