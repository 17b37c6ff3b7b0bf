/** Keep the screen on during a game, where the browser allows it. Over plain http none does. */

import { isOver } from "./state.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function stayAwake(table) {
  if (!("wakeLock" in navigator)) return;
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;

  // The browser lets go when the page is hidden, and may refuse on a low battery.
  const update = () => {
    const wanted = !document.hidden && Boolean(table.state) && !isOver(table.state);
    if (wanted) {
      lock ??= navigator.wakeLock.request("screen").catch(() => null);
    } else {
      lock?.then((held) => held?.release());
      lock = null;
    }
  };
  document.addEventListener("visibilitychange", update);
  table.on("change", update);
}
