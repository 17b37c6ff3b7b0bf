/** What could lose this phone's games. */

import { element } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";

/** iPads say that they are Macs. */
const isApple =
  /iPhone|iPad/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
const isInstalled = matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone");

export function storageForbidden() {
  return _("This browser forbids storage: games will be lost when this tab is closed.");
}

/** @param {import("../../engine/store.js").Store} store */
export async function cautions(store) {
  if (!store.lasting) return [element("p", { class: "notice error" }, storageForbidden())];
  if (!isApple || isInstalled) return [];
  const forgets = _(
    "Safari forgets these games after a week without a visit. To keep them, install Yam: tap Share, then “Add to Home Screen”.",
  );
  const played = (await store.summaries()).length > 0;
  const startsEmpty =
    played && _("The installed app starts empty, so save your games first and open the backup there.");
  return [element("p", { class: "notice" }, forgets, " ", startsEmpty)];
}
