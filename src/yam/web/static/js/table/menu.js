/** The menu: preferences, the TV link, and the controls of the host and of each player. */

import { button, element, find, findAll, rebuild } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { showRefusal } from "../shared/toast.js";
import { situation } from "./bar.js";
import { closeDialogs, confirm, openDialog, prompt } from "./dialogs.js";
import { setWanted, wants } from "./feedback.js";
import { showReports } from "./pace.js";
import { linkToShare } from "./sharing.js";
import { isOver } from "./state.js";

/** @import { ServerLink } from "./server-link.js" */
/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** @typedef {[label: string, action: () => void]} Control */

/** @param {Table} table @param {ServerLink} server @param {Seat} seat @param {boolean} keep */
async function handOver(table, server, seat, keep) {
  const { link, qr, token } = await server.handOver(table.numberOf(seat), keep);
  if (keep) return;
  const advice = element(
    "p",
    {},
    _("Open this link on the phone that will play for {name}.", { name: seat.name }),
  );
  prompt(seat.name, advice, ...linkToShare(link ?? `${location.origin}/g/${server.id}#token=${token}`, qr));
}

/** @param {Table} table @param {ServerLink} server */
async function showTvLink(table, server) {
  const { watch_link, watch_qr } = await server.invitation();
  const advice = element("p", {}, _("This link shows every sheet, and cannot play."));
  prompt(
    _("TV view"),
    advice,
    ...linkToShare(watch_link ?? `${location.origin}/w/${table.state.watch}`, watch_qr),
  );
}

/** @param {Table} table @param {Seat} seat */
function seatControls(table, seat) {
  const { server } = table.link;
  const { name } = seat;
  const own = table.owns(seat);
  /** @type {Control[]} */
  const controls = [];
  /** @param {string} label @param {string} warning @param {() => void} action */
  const addRisky = (label, warning, action) => controls.push([label, () => confirm(label, warning, action)]);

  if (table.may("back", seat)) controls.push([_("I'm back"), () => table.send("back", seat)]);
  if (table.may("break", seat)) controls.push([_("Break"), () => table.send("break", seat)]);
  if (server && table.may("handover", seat)) {
    const warning = _("The phone that now plays for {name} will lose the seat.", { name });
    addRisky(_("Change phones"), warning, () => handOver(table, server, seat, false).catch(showRefusal));
    if (!own)
      addRisky(_("Play on this screen"), warning, () =>
        handOver(table, server, seat, true).catch(showRefusal),
      );
  }
  if (table.may("leave", seat)) {
    const warning = _("{name} will be out of this game for good. The others play on.", { name });
    addRisky(own ? _("Leave the game") : _("Retire"), warning, () => table.send("leave", seat));
  }
  return controls;
}

/** @param {Table} table @returns {Control[]} */
function tableControls(table) {
  const warning = _("The game will stop for everyone, and count in no statistic.");
  /** @type {Record<string, Control>} */
  const controls = {
    resume: [_("Resume"), () => table.send("resume")],
    pause: [_("Pause the table"), () => table.send("pause")],
    abandon: [_("Abandon"), () => confirm(_("Abandon"), warning, () => table.send("abandon"))],
  };
  return Object.entries(controls).flatMap(([verb, control]) => (table.may(verb) ? [control] : []));
}

/** @param {string} title @param {string} detail @param {Control[]} controls */
function group(title, detail, controls) {
  const buttons = controls.map(([label, action]) =>
    button(
      {},
      () => {
        closeDialogs();
        action();
      },
      label,
    ),
  );
  const heading = element("h3", { class: "name" }, title, " ", element("small", {}, detail));
  return element(
    "div",
    { role: "group", "aria-label": title },
    heading,
    element("div", { class: "links" }, ...buttons),
  );
}

/** @param {Table} table */
function showControls(table) {
  const { seats, status } = table.state;
  /** @type {[string, string, Control[]][]} */
  const groups = [[_("The table"), "", tableControls(table)]];
  for (const seat of isOver(table.state) ? [] : seats)
    groups.push([seat.name, situation(seat), seatControls(table, seat)]);
  const shown = groups.filter(([, , controls]) => controls.length);
  rebuild(find("#controls"), [status, shown], () => shown.map((parts) => group(...parts)));
  showReports(table.state, find("#menu"));
}

/** @param {Table} table */
export function mountMenu(table) {
  for (const box of /** @type {HTMLInputElement[]} */ (findAll("#preferences input"))) {
    box.checked = wants(box.name);
    box.addEventListener("change", () => {
      setWanted(box.name, box.checked);
      table.changed();
    });
  }
  find("#open-menu").addEventListener("click", () => {
    if (table.ready) showControls(table);
    openDialog("menu");
  });
  const { server } = table.link;
  if (server?.id)
    find("#show-tv").addEventListener("click", () => showTvLink(table, server).catch(showRefusal));
  else find("#show-tv").remove();
  find("#on-phone").hidden = Boolean(server);
  // Reading the menu or the rules must not cost her the turn.
  table.on("turn", (seat) => {
    if (seat.clock_ms !== null && !table.realDice && document.querySelector("#menu[open], #rules[open]"))
      closeDialogs();
  });
  table.on("change", () => find("#menu").hasAttribute("open") && showControls(table));
}
