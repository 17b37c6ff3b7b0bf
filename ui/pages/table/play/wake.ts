/** Keep the screen on during a game, where the browser allows it. Over plain http none does. */

import { effect } from "@preact/signals";
import { table } from "../table.ts";

export function stayAwake() {
  if (!("wakeLock" in navigator)) return;
  let lock: WakeLockSentinel | null = null;
  let asking = false;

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

  // An iPhone refuses until she taps. Any browser lets go when the page is hidden, or the battery is low.
  for (const cue of ["click", "keyup", "visibilitychange"]) document.addEventListener(cue, update);
  effect(() => void update());
}
