/** The lobby: invite, join, reorder, remove and start. */

import { button, element, find, findAll, icon, rebuild, setAttributes, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { ownName, rememberOwnName } from "../shared/memory.js";
import { showRefusal } from "../shared/toast.js";
import { mountInvitation } from "./invitation.js";
import { showReports } from "./pace.js";
import { isTimedRace } from "./state.js";
import { changeTerms } from "./terms.js";

/** @import { ServerLink } from "./server-link.js" */
/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table @param {Seat} seat @param {number} index */
function seatLine(table, seat, index) {
  const { name } = seat;
  const moveUp = () => {
    const order = [...table.state.seats.keys()];
    order.splice(index - 1, 2, index, index - 1);
    table.send("reorder", null, { order });
  };
  const remove = () => table.send("remove", seat);
  const role = seat.bot
    ? _("bot")
    : table.owns(seat)
      ? _("on this screen")
      : seat.absent
        ? _("does not answer")
        : seat.host && _("host");
  return element(
    "li",
    {},
    element("span", { class: "name" }, name, " ", role && element("small", {}, role)),
    table.may("reorder") &&
      index > 0 &&
      button({ class: "button quiet", "aria-label": _("Move {name} up", { name }) }, moveUp, icon("up")),
    table.may("remove", seat) &&
      button({ class: "button quiet", "aria-label": _("Remove {name}", { name }) }, remove, icon("close")),
  );
}

/** @param {Table} table @param {ServerLink} server */
function mountJoining(table, server) {
  const form = find("#join-form");
  /** @type {HTMLInputElement} */
  const field = find("input", form);
  let joining = false;
  /** A token has just come, and has yet to be told its seat. */
  let joined = false;

  async function join() {
    const seated = table.mine.length > 0;
    await server.join(field.value, seated);
    joined = !table.mine.length;
    if (!seated) rememberOwnName(field.value);
    field.value = "";
    field.blur();
  }

  table.on("ready", () => table.mine.length || (field.value = ownName()));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (joining) return;
    joining = true;
    await join().catch(showRefusal);
    joining = false;
  });
  find("#start").addEventListener("click", () => table.send("start"));
  find("#draw").addEventListener("click", () => table.send("draw"));
  find("#change-terms").addEventListener("click", () => changeTerms(table, server));
  for (const adder of /** @type {HTMLButtonElement[]} */ (findAll("#add-bot button"))) {
    adder.addEventListener("click", () => server.addBot(adder.value));
  }

  mountInvitation(table, server);
  table.on("change", () => {
    if (table.state.status !== "lobby") return;
    const seated = table.mine.length > 0;
    joined &&= !seated;
    const label = seated ? _("Who shares this screen?") : _("Your first name");
    setAttributes(field, { placeholder: label, "aria-label": label });
    setText(find("button", form), seated ? _("Add") : _("Join"));
    find("button", form).classList.toggle("primary", !seated);
    setAttributes(find("#lobby"), { "data-hosting": table.may("start") });
    find("#invitation").hidden = !seated;
    find("#start").hidden = !table.may("start");
    form.hidden = seated && isTimedRace(table.state);
    find("#removed").hidden = seated || !server.hasToken || joined;
    const n = table.state.seats.length;
    // On a phone the QR code pushes the list out of sight.
    setText(find("#seated"), n > 1 ? table.state.seats.map(({ name }) => name).join(", ") : "");
    setText(find("#start"), n > 1 ? _("Start with {n} players", { n }) : _("Start"));
    find("#draw").hidden = !table.may("draw");
    find("#change-terms").hidden = !table.may("configure");
    const host = table.state.seats.find((seat) => seat.host);
    const standsIn = host?.absent && table.may("start") && !table.owns(host);
    setText(
      find("#stand-in"),
      standsIn ? _("{name}’s phone does not answer. You can start the game.", { name: host.name }) : "",
    );
    find("#add-bot").hidden = !table.may("add_bot");
  });
}

/** @param {Table} table */
export function mountLobby(table) {
  const { server, id } = table.link;
  if (server && id) mountJoining(table, server);
  else
    for (const part of findAll("#join-form, #start, #draw, #change-terms, #add-bot, #invitation"))
      part.remove();
  table.on("change", () => {
    const { seats, status } = table.state;
    if (status !== "lobby") return;
    const facts = seats.map((seat) => [
      seat.player,
      seat.name,
      seat.host,
      seat.absent,
      table.owns(seat),
      table.may("remove", seat),
      table.may("reorder"),
    ]);
    rebuild(find("#seats"), facts, () => seats.map((seat, index) => seatLine(table, seat, index)));
    find("#waiting").hidden = table.may("start") || (Boolean(id) && !table.mine.length);
    showReports(table.state, find("#lobby"));
  });
}
