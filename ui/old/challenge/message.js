/** A result to send to a group chat. It gives away no throw. */

import { shareOrCopy } from "../shared/copying.js";
import { element, find } from "../shared/dom.js";
import { _, ngettext } from "../shared/i18n.js";
import { pageAddress } from "../shared/places.js";
import { toast } from "../shared/toast.js";
import { outcome } from "./duel.js";
import { points, streakWords } from "./words.js";

/** @import { Kit } from "../shared/kit.js" */
/** @import { Entrant } from "./duel.js" */

/** @typedef {{title: string, her: Entrant, queen?: Entrant, lost?: number, days: number, fragment: string}} Result */

const SQUARES = ["🟥", "⬜", "🟩"];
const HOME_NETWORK = /^(10|127|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$|^[^.]+$|\.(local|lan|home)$/;

/** A line for each column, and a square for each box: better than the queen's, the same, or worse. @param {Kit} kit @param {Entrant} her @param {Entrant} queen */
function squares(kit, her, queen) {
  return kit.layout.columns.map((_column, place) =>
    kit.layout.boxes
      .filter(({ column }) => column === place)
      .map(({ name }) => SQUARES[outcome(kit, name, her, queen) + 1])
      .join(""),
  );
}

/** @param {Kit} kit @param {Result} result */
export function showMessage(kit, { title, her, queen, lost, days, fragment }) {
  const score = (/** @type {Entrant} */ { name, sheet }) =>
    _("{name}: {points}", { name, points: points(sheet.total) });
  const lines = [
    `Yam · ${title}`,
    `🎲 ${score(her)}${her.retry ? ` (${_("not a first try")})` : ""}`,
    queen && `👑 ${score(queen)}`,
    ...(queen ? squares(kit, her, queen) : []),
    lost !== undefined &&
      `🎯 ${ngettext("{n} point lost to mistakes", "{n} points lost to mistakes", Math.round(lost))}`,
    days > 1 && streakWords(days),
    _("Same dice, your turn:"),
  ];
  const link = `${location.origin}${pageAddress("challenge")}#${fragment}`;
  find("#message").replaceChildren(`${lines.filter(Boolean).join("\n")}\n`, element("span", {}, link));
  find("#squares-key").hidden = !queen;
  find("#near-only").hidden = !HOME_NETWORK.test(location.hostname);
}

export async function sendMessage() {
  const message = find("#message");
  if (await shareOrCopy({ text: message.textContent ?? "" }, message))
    toast(_("Copied. Paste it in a message to your friends."));
}
