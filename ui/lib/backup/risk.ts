/** What could lose this phone's games. */

import type { Store } from "../../engine/store.js";
import { _ } from "../i18n.ts";
import { recall } from "../memory.ts";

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
  const copiedAt = recall("copied_at", 0);
  const games = await store.summaries();
  return games.filter(
    ({ status, sent_seq, played_at, created_at, updated_at }) =>
      status === "finished" && !sent_seq && played_at + (updated_at - created_at) > copiedAt,
  ).length;
}
