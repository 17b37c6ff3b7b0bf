/** The lobby: invite, join, reorder, remove and start. */

import { postOnce, request } from "../shared/api.js";
import { button, element, find, findAll, icon, rebuild, setAttributes, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { recall, remember, rememberGame } from "../shared/memory.js";
import { showRefusal } from "../shared/toast.js";
import { showReports } from "./pace.js";
import { lanAdvice, linkToShare } from "./sharing.js";
import { isBounce } from "./taps.js";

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
  const remove = () => isBounce("remove") || table.send("remove", seat);
  const role = seat.bot ? _("bot") : table.owns(seat) ? _("on this screen") : seat.host && _("host");
  return element(
    "li",
    {},
    element("span", { class: "name" }, name, " ", role && element("small", {}, role)),
    table.hosting &&
      index > 0 &&
      button({ class: "button quiet", "aria-label": _("Move {name} up", { name }) }, moveUp, icon("up")),
    (table.hosting || table.owns(seat)) &&
      button({ class: "button quiet", "aria-label": _("Remove {name}", { name }) }, remove, icon("close")),
  );
}

/** @param {Table} table */
async function showInvitation(table) {
  const { link, qr, code } = await request(`/api/games/${table.id}/invitation`);
  const place = find("#invitation > div");
  const site = new URL(link ?? location.href).host;
  const byCode = element(
    "p",
    {},
    _("Or open {site} and type the code", { site }),
    element("b", { id: "code" }, code ?? ""),
  );
  place.replaceChildren(...(link ? [...linkToShare(link, qr), byCode] : [lanAdvice(), byCode]));
}

/** @param {Table} table */
function mountJoining(table) {
  const form = find("#join-form");
  /** @type {HTMLInputElement} */
  const field = find("input", form);
  const seatsPath = `/api/games/${table.id}/seats`;
  let joining = false;

  async function join() {
    const seated = table.mine.length > 0;
    const { token } = await postOnce(seatsPath, { name: field.value }, seated ? table.token : null);
    if (!seated && recall("names", []).length < 2) remember("names", [field.value]);
    field.value = "";
    field.blur();
    rememberGame(table.id, { token, closed: false });
    table.claim(token);
  }

  if (!table.token) field.value = recall("names", [""]).at(0) ?? "";
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (joining) return;
    joining = true;
    await join().catch(showRefusal);
    joining = false;
  });
  find("#start").addEventListener("click", () => isBounce("start") || table.send("start"));
  for (const adder of /** @type {HTMLButtonElement[]} */ (findAll("#add-bot button"))) {
    adder.addEventListener(
      "click",
      () =>
        isBounce(adder.value) || postOnce(seatsPath, { bot: adder.value }, table.token).catch(showRefusal),
    );
  }

  let invited = false;
  // A server that was restarted with --lan has a new invitation.
  table.on("link", (up) => (invited &&= up));
  table.on("change", () => {
    if (table.state.status !== "lobby") return;
    const seated = table.mine.length > 0;
    const label = seated ? _("Another player here") : _("Your first name");
    setAttributes(field, { placeholder: label, "aria-label": label });
    setText(find("button", form), seated ? _("Add") : _("Join"));
    find("button", form).classList.toggle("primary", !seated);
    setAttributes(find("#lobby"), { "data-hosting": table.hosting });
    find("#invitation").hidden = !seated;
    for (const control of findAll("#start, #add-bot")) control.hidden = !table.hosting;
    if (!invited) showInvitation(table).catch(showRefusal);
    invited = true;
  });
}

/** @param {Table} table */
export function mountLobby(table) {
  if (table.id) mountJoining(table);
  table.on("change", () => {
    const { seats, status } = table.state;
    if (status !== "lobby") return;
    const facts = [table.hosting, seats.map((seat) => [seat.player, seat.host, table.owns(seat)])];
    rebuild(find("#seats"), facts, () => seats.map((seat, index) => seatLine(table, seat, index)));
    find("#waiting").hidden = table.hosting || (Boolean(table.id) && !table.mine.length);
    showReports(table.state, find("#lobby"));
  });
}
