/** Keep the screen on during a game, where the browser allows it. Over plain http none does. */

import { effect } from "@preact/signals";
import { table } from "../table.ts";

/** A browser that refuses even on a tap is not asked again at every tap. */
const AFTER_REFUSAL_MS = 20_000;

export function stayAwake() {
  if (!("wakeLock" in navigator)) return;
  let lock: WakeLockSentinel | null = null;
  let asking = false;
  let refusedTapAt = -Infinity;

  async function update() {
    const wanted = !table.over && !document.hidden;
    if (asking || wanted === Boolean(lock && !lock.released)) return;
    if (wanted) {
      asking = true;
      lock = await navigator.wakeLock.request("screen").catch(() => null);
      asking = false;
      if (lock && table.over) update();
    } else {
      lock?.release();
      lock = null;
    }
  }

  async function updateOnTap({ timeStamp }: Event) {
    if (asking || timeStamp - refusedTapAt < AFTER_REFUSAL_MS) return;
    await update();
    if (!lock && !table.over) refusedTapAt = timeStamp;
  }

  // An iPhone refuses until she taps. Any browser lets go when the page is hidden, or the battery is low.
  for (const tap of ["click", "keyup"]) document.addEventListener(tap, updateOnTap);
  document.addEventListener("visibilitychange", update);
  effect(() => void update());
}
