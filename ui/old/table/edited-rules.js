/** A rematch keeps its rules. Say so when the club has edited them meanwhile. */

import { element, find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { clubKits } from "../shared/offer.js";
import { pageAddress } from "../shared/places.js";
import { toast } from "../shared/toast.js";
import { isOver } from "./state.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
async function wereEdited({ kit: { layout } }) {
  const kits = await clubKits();
  return kits.some(
    ({ layout: { name, fingerprint } }) => name === layout.name && fingerprint !== layout.fingerprint,
  );
}

/** @param {Table} table */
export function mountEditedRules(table) {
  let checkedAtEnd = false;
  table.on("ready", async () => {
    if (table.state.evening.round > 1 && !isOver(table.state) && (await wereEdited(table)))
      toast(_("These rules have been edited since. This game still uses the old ones."));
  });
  table.on("change", async () => {
    if (checkedAtEnd || !isOver(table.state)) return;
    checkedAtEnd = true;
    if (!(await wereEdited(table))) return;
    const link = element(
      "a",
      { href: pageAddress("", { rules: table.kit.layout.name }) },
      _("Play with the new rules"),
    );
    const warning = _("These rules have been edited since. A rematch would keep the old ones.");
    find("#again").append(element("p", { class: "notice" }, warning, " ", link));
  });
}
