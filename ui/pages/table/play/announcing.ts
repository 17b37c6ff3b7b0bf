/**
 * Announcing. A box's own tap writes it, as everywhere; the megaphone beside it announces it. An announcement
 * is final, so it waits a moment before it goes, or until she throws: a stray tap can still be undone.
 */

import { signal } from "@preact/signals";
import type { Seat } from "../state.ts";
import { table } from "../table.ts";
import { feel } from "./feedback.ts";

/** As in announcing.css. */
const GRACE_MS = 1500;

/** The tap that the table has yet to confirm. */
const tapped = signal<{ seat: Seat; box: string; timer: number; sent?: Promise<boolean> } | null>(null);

function tappedBy({ player, step }: Seat) {
  const tap = tapped.value;
  return tap?.seat.player === player && tap.seat.step === step ? tap : null;
}

/** The box that a seat has announced, or is about to. */
export function aimOf(seat: Seat) {
  return seat.announced ?? tappedBy(seat)?.box;
}

/** Send the waiting announcement now, if there is one. False if it is refused. */
export async function sendAnnouncement(seat: Seat) {
  const tap = tappedBy(seat);
  if (!tap) return true;
  const more = { box: tap.box };
  const send = async () =>
    (!table.tutor || (await table.tutor("announce", seat, more))) && table.send("announce", seat, more);
  tap.sent ??= send();
  const done = await tap.sent;
  if (tap === tapped.value) forget();
  return done;
}

function forget() {
  clearTimeout(tapped.value?.timer);
  tapped.value = null;
}

export function mayAnnounce(seat: Seat) {
  return table.may("play", seat) && !seat.barred && table.moving?.player !== seat.player;
}

export function toggleAnnouncement(seat: Seat, box: string) {
  if (!seat.announceable.includes(box) || !mayAnnounce(seat) || table.awaits(seat) || tappedBy(seat)?.sent)
    return;
  if (aimOf(seat) === box) return forget();
  clearTimeout(tapped.value?.timer);
  const timer = setTimeout(() => {
    // She may have written meanwhile, which needs no announcement.
    const now = table.seatOf(seat.player);
    if (now?.step === seat.step && mayAnnounce(now) && !table.awaits(now)) sendAnnouncement(now);
    else forget();
  }, GRACE_MS);
  tapped.value = { seat, box, timer };
  feel("hold");
}
