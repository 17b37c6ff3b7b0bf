/** Fair dice: add this device's randomness, and note what the server promised. The results hold it to that. */

import { effect, signal } from "@preact/signals";
import { randomId } from "../../../lib/api.ts";
import { recallGame, rememberGame } from "../../../lib/server-games.ts";
import type { Seat } from "../state.ts";
import { table } from "../table.ts";

/** The dice that this page has shown, by their event's `seq`. */
export const throwsSeen = new Map<number, number[]>();

export function witnessDice() {
  const { link } = table;
  if (!link.id) return;
  let { commitment, salts = {} } = recallGame(link.id);
  /** The players for whom this page has sent a salt. */
  const salted = signal<string[]>([]);

  function noteSalt(player: string, salt: string) {
    salts = { ...salts, [player]: salt };
    rememberGame(link.id, { salts });
  }

  async function addSalt(seat: Seat) {
    const [{ player }, salt] = [seat, randomId()];
    salted.value = [...salted.value, player];
    const refusal = await link.command({ do: "salt", seat: table.numberOf(seat), player, salt });
    // What was sent and accepted is what counts, whatever the state goes on to show.
    if (!refusal) noteSalt(player, salt);
    else if (["seats_changed", "unknown_seat"].includes(refusal.code))
      salted.value = salted.value.filter((other) => other !== player);
  }

  table.on("event", ({ type, seq, dice }) => type === "throw" && throwsSeen.set(seq, dice));
  effect(() => {
    if (table.realDice || table.over) return;
    const { state } = table;
    if (!commitment && state.commitment) {
      commitment = state.commitment;
      rememberGame(link.id, { commitment, sealed_seq: state.seq });
    }
    for (const { player, salt } of state.seats) if (salt && !salts[player]) noteSalt(player, salt);
    for (const seat of table.mine)
      if (!seat.salt && !seat.step && !salted.value.includes(seat.player)) addSalt(seat);
  });
}
