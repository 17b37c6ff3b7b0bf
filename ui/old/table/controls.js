/** What the menu offers to do to the table, and to each seat. */

import { button, element } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { recall, remember } from "../shared/memory.js";
import { askName, confirm, prompt } from "./dialogs.js";
import { linkToShare } from "./sharing.js";
import { isTimedRace } from "./state.js";

/** @import { ServerLink } from "./server-link.js" */
/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** @typedef {{label: string, run: () => unknown, icon?: string, risky?: boolean}} Control */

/** @param {string} label @param {string} warning @param {() => void} action @returns {Control} */
function risky(label, warning, action) {
  return { label, run: () => confirm(label, warning, action), risky: true };
}

/** @param {Table} table @param {ServerLink} server @param {Seat} seat */
async function showSeatLink(table, server, seat) {
  const when_used = table.owns(seat);
  const { link, qr, token } = await server.handOver(table.numberOf(seat), { when_used });
  const advice = [
    _("Open this link on the phone that will play for {name}.", { name: seat.name }),
    when_used ? _("Until then, this phone keeps the seat.") : "",
  ];
  const address = link ?? `${location.origin}/g/${server.id}#token=${token}`;
  prompt(seat.name, element("p", {}, advice.join(" ")), ...linkToShare(address, qr));
}

/** @param {Table} table @param {Seat} seat */
function rename(table, seat) {
  askName(_("Correct the name"), _("Apply"), seat.name, async (name) => {
    const refusal = await table.link.command({
      do: "rename",
      seat: table.numberOf(seat),
      player: seat.player,
      name,
    });
    // Or the next game would offer the mistake again.
    const known = /** @type {string[]} */ (recall("names", []));
    if (!refusal && known.includes(seat.name))
      remember(
        "names",
        known.map((other) => (other === seat.name ? name : other)),
      );
    return refusal;
  });
}

/** @param {Table} table @param {Seat} seat @returns {Control[]} */
export function seatControls(table, seat) {
  const { server } = table.link;
  const { name } = seat;
  const own = table.owns(seat);
  const may = (/** @type {string} */ verb) => table.may(verb, seat);
  const loses = _("The phone that now plays for {name} will lose the seat.", { name });
  const leaves = _("{name} will be out of this game for good. The others play on.", { name });
  const showLink = () => server && showSeatLink(table, server, seat);
  const take = () => server?.handOver(table.numberOf(seat), { keep: true });
  const takeable = may("handover") && !own;
  return [
    may("back") && { label: _("I'm back"), run: () => table.send("back", seat) },
    may("break") && { label: _("Break"), run: () => table.send("break", seat) },
    may("rename") && { label: _("Correct the name"), run: () => rename(table, seat) },
    may("change_phone") && { label: _("Change phones"), run: showLink },
    takeable && { ...risky(_("Change phones"), loses, showLink), risky: false },
    takeable &&
      !isTimedRace(table.state) && { ...risky(_("Play on this screen"), loses, take), risky: false },
    may("leave") && risky(own ? _("Leave the game") : _("Retire"), leaves, () => table.send("leave", seat)),
  ].flatMap((control) => control || []);
}

/** @param {Table} table @param {ServerLink | null} server */
async function addLatecomer(table, server) {
  const add = (/** @type {string} */ name) => table.link.command({ do: "add_player", name });
  const here = () => askName(_("Someone on this phone"), _("Add"), "", add);
  if (!server) return here();
  const { link, qr } = await server.invitation();
  const onThisPhone = button({ hidden: isTimedRace(table.state) }, here, _("Someone on this phone"));
  const advice = element("p", {}, _("With this link a latecomer asks for a seat, then catches up."));
  prompt(
    _("Add a player"),
    advice,
    ...linkToShare(link ?? `${location.origin}/g/${server.id}`, qr),
    onThisPhone,
  );
}

/** @param {Table} table @returns {Control[]} */
export function tableControls(table) {
  const { server } = table.link;
  const warning = table.state.seed
    ? _("You can play these dice again, but only your first try counts.")
    : _("The game will stop for everyone, and count in no statistic.");
  const hasRoom = table.may("add_player") && Boolean(server || !isTimedRace(table.state));
  return [
    table.may("resume") && { label: _("Resume"), run: () => table.send("resume") },
    table.may("pause") && { label: _("Pause the table"), icon: "pause", run: () => table.send("pause") },
    hasRoom && { label: _("Add a player"), icon: "plus", run: () => addLatecomer(table, server) },
    table.may("abandon") && { ...risky(_("Abandon"), warning, () => table.send("abandon")), icon: "trash" },
  ].flatMap((control) => control || []);
}
