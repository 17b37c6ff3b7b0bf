/** A rematch keeps its rules. Say so when the club has edited them meanwhile. */

import { useEffect, useState } from "preact/hooks";
import { _ } from "../../lib/i18n.ts";
import { clubKits } from "../../lib/offer.tsx";
import { pageAddress } from "../../lib/places.ts";
import { toast } from "../../lib/toast.tsx";
import { table } from "./table.ts";

async function wereEdited() {
  const { name, fingerprint } = table.kit.layout;
  return (await clubKits()).some(({ layout }) => layout.name === name && layout.fingerprint !== fingerprint);
}

export async function warnOfEditedRules() {
  if (table.state.evening.round > 1 && !table.over && (await wereEdited()))
    toast(_("These rules have been edited since. This game still uses the old ones."));
}

export function EditedRules() {
  const [edited, setEdited] = useState(false);
  useEffect(() => void wereEdited().then(setEdited), []);
  if (!edited) return null;
  return (
    <p class="notice">
      {_("These rules have been edited since. A rematch would keep the old ones.")}{" "}
      <a href={pageAddress("", { rules: table.kit.layout.name })}>{_("Play with the new rules")}</a>
    </p>
  );
}
