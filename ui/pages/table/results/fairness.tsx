/** Whether the dice were as the server had promised. */

import { useEffect, useState } from "preact/hooks";
import { _, ngettext } from "../../../lib/i18n.ts";
import { ignoreRefusal } from "../../../lib/refusals.ts";
import { recallGame } from "../../../lib/server-games.ts";
import { throwsSeen } from "../play/witness.ts";
import { table } from "../table.ts";
import { checkDice, type GameRecord } from "./check-dice.ts";

/** `vouched` counts the throws that came after this phone saw the promise. */
function inWords(checked: number, vouched: number) {
  if (!checked) return "";
  if (vouched === checked)
    return ngettext(
      "Nobody tampered with the dice: this phone has checked {n} throw.",
      "Nobody tampered with the dice: this phone has checked all {n} throws.",
      checked,
    );
  if (!vouched)
    return _(
      "The dice look honest, but this phone was not there during the game, and cannot vouch for them.",
    );
  return _(
    "This phone came during the game. It has checked the throws since then, {n} out of {total}: nobody tampered with them.",
    { n: vouched, total: checked },
  );
}

async function verdict() {
  const { state, link } = table;
  if (state.seed) return { text: _("These dice are the same for everyone."), look: "" };
  if (!link.server) return { text: _("These dice were thrown by this phone."), look: "" };
  const record: GameRecord = JSON.parse(await link.record());
  const { commitment, sealed_seq = 0, salts = {} } = recallGame(link.id);
  const seen = { commitment: commitment ?? state.commitment ?? "", salts, throws: throwsSeen };
  const checked = checkDice(record, state.seats, seen);
  if (checked === null)
    return { text: _("The dice do NOT match what the server promised at the start."), look: "notice error" };
  const since = record.events.filter(({ type, seq }) => commitment && type === "throw" && seq > sealed_seq);
  return { text: inWords(checked, since.length), look: "success" };
}

export function Fairness() {
  const [shown, setShown] = useState<{ text: string; look: string }>();
  useEffect(() => {
    if (!shown && table.online) verdict().then(setShown, ignoreRefusal);
  }, [table.online]);
  return (
    <p id="fairness" class={`muted ${shown?.look ?? ""}`} role="status">
      {shown?.text}
    </p>
  );
}
