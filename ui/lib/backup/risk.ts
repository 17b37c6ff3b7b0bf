/** What could lose this phone's games. */

import { signal } from "@preact/signals";
import type { Store } from "../../engine/store.js";
import { _ } from "../i18n.ts";
import { recall } from "../memory.ts";

/** How many times this page has sent games to the club. */
export const sendings = signal(0);

export const storageForbidden = () =>
  _("This browser forbids storage: games will be lost when this tab is closed.");

/** Safari erases a site's data after a week without a visit, unless the site is installed. */
export function isSafariTab() {
  const { userAgent, maxTouchPoints } = navigator;
  // iPads say that they are Macs.
  const isApple = /iPhone|iPad/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
  return (
    isApple && !matchMedia("(display-mode: standalone)").matches && !Reflect.get(navigator, "standalone")
  );
}

/** How many finished games the browser may erase, and that are in no club and no copy. */
export async function gamesAtRisk(store: Store) {
  if (store.lasting && (await navigator.storage?.persisted?.())) return 0;
  const now = Date.now();
  // A copy that claims to be from the future may be any age.
  const copiedAt = recall("copied_at", 0);
  return store.transact("readonly", (open) => open.countUnsent(copiedAt > now ? 0 : copiedAt, now));
}
