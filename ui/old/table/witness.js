/** Fair dice: add this device's randomness, note what the server promised, and hold it to that at the end. */

import { checkDice } from "../fairness/check.js";
import { randomId } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { _, ngettext } from "../shared/i18n.js";
import { recallGame, rememberGame } from "../shared/memory.js";
import { ignoreRefusal } from "../shared/refusals.js";
import { isOver } from "./state.js";

/** @import { GameEvent } from "./state.js" */
/** @import { Table } from "./table.js" */

/** @param {number | null} checked @param {number} vouched the throws that came after this phone saw the promise */
function verdict(checked, vouched) {
  if (checked === null) return _("The dice do NOT match what the server promised at the start.");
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

/** @param {Table} table */
export function mountWitness(table) {
  const notice = find("#fairness");
  let { commitment, sealed_seq = 0, salts = {} } = recallGame(table.link.id);
  /** @type {Map<number, number[]>} */
  const throws = new Map();
  /** The players for whom this page has sent a salt. @type {Set<string>} */
  const salted = new Set();
  let checking = false;

  function observe() {
    const { state } = table;
    const known = JSON.stringify([commitment, salts]);
    if (!commitment) sealed_seq = state.seq;
    commitment ??= state.commitment ?? undefined;
    for (const { player, salt } of state.seats) if (salt) salts[player] ??= salt;
    if (JSON.stringify([commitment, salts]) !== known)
      rememberGame(table.link.id, { commitment, sealed_seq, salts });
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
    if (table.state.seed) return void (notice.textContent = _("These dice are the same for everyone."));
    if (!table.link.server) return void (notice.textContent = _("These dice were thrown by this phone."));
    const record = JSON.parse(await table.link.record());
    const checked = checkDice(record, table.state.seats, {
      commitment: commitment ?? table.state.commitment ?? "",
      salts,
      throws,
    });
    const since = (/** @type {GameEvent} */ { type, seq }) => type === "throw" && seq > sealed_seq;
    notice.classList.add(...(checked === null ? ["notice", "error"] : ["success"]));
    notice.textContent =
      checked === 0 ? "" : verdict(checked, commitment ? record.events.filter(since).length : 0);
  }

  table.on("event", ({ type, seq, dice }) => type === "throw" && throws.set(seq, dice));
  table.on("change", () => {
    if (table.realDice || !table.link.id) return;
    if (!isOver(table.state)) return observe();
    if (checking) return;
    checking = true;
    check().catch((error) => {
      ignoreRefusal(error);
      checking = false;
    });
  });
}
