/** Fair dice: add this device's randomness, note what the server promised, and hold it to that at the end. */

import { checkDice } from "../fairness/check.js";
import { Refusal, randomId } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { _, ngettext } from "../shared/i18n.js";
import { recallGame, rememberGame } from "../shared/memory.js";
import { isOver } from "./state.js";

/** @import { Table } from "./table.js" */

/** @param {number | null} checked @param {boolean} wasThere */
function verdict(checked, wasThere) {
  if (checked === null) return _("The dice do NOT match what the server promised at the start.");
  return wasThere
    ? ngettext(
        "Fair dice: this browser has checked {n} throw against the seal that it saw at the start.",
        "Fair dice: this browser has checked all {n} throws against the seal that it saw at the start.",
        checked,
      )
    : _("The dice match the game's seal, but this browser was not there to see it at the start.");
}

/** @param {Table} table */
export function mountWitness(table) {
  const notice = find("#fairness");
  let { commitment, salts = {} } = recallGame(table.link.id);
  /** @type {Map<number, number[]>} */
  const throws = new Map();
  /** The players for whom this page has sent a salt. @type {Set<string>} */
  const salted = new Set();
  let checking = false;

  function observe() {
    const { state } = table;
    const known = JSON.stringify([commitment, salts]);
    commitment ??= state.commitment ?? undefined;
    for (const { player, salt } of state.seats) if (salt) salts[player] ??= salt;
    if (JSON.stringify([commitment, salts]) !== known) rememberGame(table.link.id, { commitment, salts });
    for (const seat of table.mine) if (!seat.salt && !seat.step && !salted.has(seat.player)) addSalt(seat);
  }

  /** @param {import("./state.js").Seat} seat */
  async function addSalt(seat) {
    const [{ player }, salt] = [seat, randomId()];
    salted.add(player);
    const refusal = await table.link.command({ do: "salt", seat: table.numberOf(seat), player, salt });
    // What was sent and accepted is what counts, whatever the state goes on to show.
    if (!refusal) rememberGame(table.link.id, { salts: Object.assign(salts, { [player]: salt }) });
    if (refusal?.code === "seats_changed" || refusal?.code === "unknown_seat") {
      salted.delete(player);
      table.changed();
    }
  }

  async function check() {
    if (!table.link.server) return void (notice.textContent = _("These dice were thrown by this phone."));
    const record = JSON.parse(await table.link.record());
    const checked = checkDice(record, table.state.seats, {
      commitment: commitment ?? table.state.commitment ?? "",
      salts,
      throws,
    });
    notice.classList.add(checked === null ? "error" : "success");
    notice.textContent = checked === 0 ? "" : verdict(checked, Boolean(commitment));
  }

  table.on("event", ({ type, seq, dice }) => type === "throw" && throws.set(seq, dice));
  table.on("change", () => {
    if (table.realDice || !table.link.id) return;
    if (!isOver(table.state)) return observe();
    if (checking) return;
    checking = true;
    check().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      checking = false;
    });
  });
}
