/** A later try at a challenge is marked while she plays it. */

import { useEffect, useState } from "preact/hooks";
import { _ } from "../../../lib/i18n.ts";
import { theStore } from "../../../lib/phone-games.ts";
import { ignoreRefusal } from "../../../lib/refusals.ts";
import { table } from "../table.ts";
import "./second-try.css";

export function SecondTry() {
  const [isRetry, setRetry] = useState(false);
  useEffect(() => {
    if (!table.state.seed) return;
    theStore()
      .then((store) => store.summary(table.link.id))
      .then((summary) => setRetry(Boolean(summary?.retry)), ignoreRefusal);
  }, []);
  if (!isRetry) return null;
  return (
    <span id="second-try" class="badge">
      {_("not a first try")}
    </span>
  );
}
