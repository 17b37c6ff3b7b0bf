/** What could lose this phone's games, in words. */

import type { Store } from "../../engine/store.js";
import { _, ngettext } from "../i18n.ts";
import { gamesAtRisk, isSafariTab, storageForbidden } from "./risk.ts";

export async function standingOf(store: Store) {
  const [count, atRisk, refused] = await Promise.all([
    store.transact("readonly", (open) => open.count("summaries")),
    gamesAtRisk(store),
    store.refused(),
  ]);
  return { played: count > 0, atRisk, refused };
}

export type Standing = Awaited<ReturnType<typeof standingOf>>;

function cautionFor(store: Store, { played, atRisk }: Standing) {
  if (!store.lasting) return storageForbidden();
  if (isSafariTab()) {
    const forgets = _(
      "Safari forgets these games after a week without a visit. To keep them, install Yam: tap Share, then “Add to Home Screen”.",
    );
    const startsEmpty = _(
      "The installed app starts empty, so save your games first and open the backup there.",
    );
    return played ? `${forgets} ${startsEmpty}` : forgets;
  }
  if (!atRisk) return "";
  return ngettext(
    "{n} game exists only in this browser, which may erase it. Keep a copy.",
    "{n} games exist only in this browser, which may erase them. Keep a copy.",
    atRisk,
  );
}

export function Cautions({ store, standing }: { store: Store; standing: Standing | undefined }) {
  const caution = standing && cautionFor(store, standing);
  return (
    <div id="cautions" class="stack" hidden={!caution}>
      <p class={store.lasting ? "notice" : "notice error"}>{caution}</p>
    </div>
  );
}
