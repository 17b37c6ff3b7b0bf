/** A tap on a box writes it, moves a write to it, opens the pad, or says why it cannot. */

import { signal } from "@preact/signals";
import { boxName, theBox } from "../../../lib/box-names.ts";
import { _, explain } from "../../../lib/i18n.ts";
import { toast } from "../../../lib/toast.tsx";
import { expectedSheet, pendingBoxes } from "../pending.ts";
import { layout } from "../screen.ts";
import { canMoveLastEntry, type Seat } from "../state.ts";
import { table } from "../table.ts";
import { isNext } from "./looks.ts";
import { openPad } from "./pad.tsx";

const WITHDRAWN_MS = 1500;

/** The write that its next player has said was no slip, as `player:step`. */
const confirmedWrite = signal("");

/** The box that has just lost what it held. */
export const withdrawn = signal<{ player: string; box?: string } | null>(null);

export function showWithdrawn({ player, box }: { player: string; box?: string }) {
  const shown = { player, box };
  withdrawn.value = shown;
  setTimeout(() => {
    if (withdrawn.value === shown) withdrawn.value = null;
  }, WITHDRAWN_MS);
}

/** Why a seat cannot play now, if it cannot. */
export function whyBarred({ barred }: Seat) {
  return barred && explain(barred.code, barred);
}

function whyClosed(seat: Seat, box: string) {
  const { kit } = table;
  const closed = seat.closed.find(({ boxes }) => boxes.some((index) => kit.layout.boxes[index].name === box));
  const named = { box: boxName(kit, box), first: boxName(kit, closed?.first ?? box), name: seat.name };
  const inSentence = { box: theBox(kit, box), first: theBox(kit, closed?.first ?? box) };
  if (!table.owns(seat)) return _("This sheet belongs to {name}.", named);
  if (box in seat.sheet) return _("{box} is already written.", named);
  if (closed?.code === "out_of_order") return _("{box} must wait: {first} comes first.", inSentence);
  if (table.moving?.player === seat.player) return _("{box} was not open to those dice.", named);
  if (!closed || seat.barred) return whyBarred(seat) ?? _("Throw the dice first.");
  if (closed.code === "not_sec") return _("Too late for {box}: it takes no rethrown dice.", inSentence);
  return explain(closed.code, closed.code === "not_announced" ? inSentence : named);
}

/**
 * Where one sheet is shown at a time, a write brings up the next under the writer's finger. Until that seat has
 * thrown by hand, a tap on the same box may still be the writer's.
 */
export function playerWhoMayMoveHerEntry(seat: Seat) {
  const { recent, seats, settings } = table.state;
  if (layout.value !== "one" || table.realDice || seat !== table.onTurn) return undefined;
  if (seat.throws > Number(settings.auto_throw)) return undefined;
  const latest = recent.filter((event) => event.box && table.owns(seats[event.seat])).at(-1);
  const writer = latest && seats[latest.seat];
  if (!writer || writer === seat || confirmedWrite.value === `${writer.player}:${writer.step}`)
    return undefined;
  return canMoveLastEntry(writer) ? writer : undefined;
}

/** Start choosing where a seat's last write should go, or stop. */
export function toggleMove(seat: Seat) {
  if (table.moving?.player === seat.player) table.view(null);
  else table.startMove(seat, seat.last_box ?? "");
}

/** Leave a write where it is, and give its box to the next player. */
export function cancelMove(seat: Seat) {
  confirmedWrite.value = `${seat.player}:${seat.step}`;
  table.view(null);
}

function realDiceAction(seat: Seat, box: string) {
  const pending = pendingBoxes(table.pending, seat);
  const origin = table.moving?.player === seat.player ? table.moving.origin : undefined;
  if (box === origin) return () => table.view(null);
  const possible =
    box in expectedSheet(table.pending, seat)
      ? !origin && (table.may("correct", seat) || pending.has(box))
      : table.may("play", seat) && (origin || !seat.barred) && isNext(seat, box, pending);
  return possible ? () => openPad(seat, box, origin) : null;
}

function appDiceAction(seat: Seat, box: string) {
  if (!table.may("play", seat)) return null;
  const writer = playerWhoMayMoveHerEntry(seat);
  if (writer?.last_box === box) return () => toggleMove(writer);
  if (box === seat.last_box && canMoveLastEntry(seat)) return () => toggleMove(seat);
  if (table.moving?.player === seat.player) {
    const shown = { points: seat.movable[box], emptied: seat.last_box ?? undefined };
    return box in seat.movable ? () => table.play("move", seat, { box }, shown) : null;
  }
  const points = seat.legal[box];
  return box in seat.legal && !seat.barred ? () => table.play("write", seat, { box }, { points }) : null;
}

export function tapBox(seat: Seat, box: string) {
  const action = (table.realDice ? realDiceAction : appDiceAction)(seat, box);
  if (action) action();
  else toast(whyClosed(seat, box));
}
