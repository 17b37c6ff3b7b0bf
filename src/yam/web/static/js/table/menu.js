/** The menu: preferences, the TV link, and the controls of the host and of each player. */

import { postOnce, request } from "../shared/api.js";
import { button, element, find, findAll, rebuild } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { showRefusal } from "../shared/toast.js";
import { situation } from "./bar.js";
import { closeDialogs, confirm, openDialog, prompt } from "./dialogs.js";
import { setWanted, wants } from "./feedback.js";
import { showReports } from "./pace.js";
import { linkToShare } from "./sharing.js";
import { isOver } from "./state.js";

/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** @typedef {[label: string, action: () => void]} Control */

const HOST_SILENCE_MS = 60_000;

/** @param {Table} table @param {Seat} seat @param {boolean} keep */
async function handOver(table, seat, keep) {
  const path = `/api/games/${table.id}/seats/${table.numberOf(seat)}/handover`;
  const { link, qr, token } = await postOnce(path, { keep }, table.token);
  if (keep) return;
  const advice = element(
    "p",
    {},
    _("Open this link on the phone that will play for {name}.", { name: seat.name }),
  );
  prompt(seat.name, advice, ...linkToShare(link ?? `${location.origin}/g/${table.id}#token=${token}`, qr));
}

/** @param {Table} table */
async function showTvLink(table) {
  const { watch_link, watch_qr } = await request(`/api/games/${table.id}/invitation`);
  const advice = element("p", {}, _("This link shows every sheet, and cannot play."));
  prompt(
    _("TV view"),
    advice,
    ...linkToShare(watch_link ?? `${location.origin}/w/${table.state.watch}`, watch_qr),
  );
}

/** @param {Table} table @param {Seat} seat */
function seatControls(table, seat) {
  const { status, recent } = table.state;
  const { name } = seat;
  const own = table.owns(seat);
  const inPlay = status === "playing" && !seat.left && !seat.finished;
  // The host's phone may be dead. Once she is on a break, anyone has her powers.
  const lastMoveAt = recent.filter(({ type }) => type !== "break").at(-1)?.at ?? 0;
  const silent = seat.host && table.mine.length > 0 && Date.now() - lastMoveAt >= HOST_SILENCE_MS;
  /** @type {Control[]} */
  const controls = [];
  /** @param {string} label @param {string} warning @param {() => void} action */
  const addRisky = (label, warning, action) => controls.push([label, () => confirm(label, warning, action)]);

  // A host who has finished may have gone home with her powers.
  const mayRest = inPlay || (status === "playing" && seat.host && !seat.left && (seat.away || !own));
  if (mayRest && own && seat.away) controls.push([_("I'm back"), () => table.send("back", seat)]);
  if (mayRest && !seat.away && !seat.bot && (own || table.hosting || silent)) {
    controls.push([_("Break"), () => table.send("break", seat)]);
  }
  if (table.hosting && !seat.bot && !seat.left) {
    const warning = _("The phone that now plays for {name} will lose the seat.", { name });
    addRisky(_("Change phones"), warning, () => handOver(table, seat, false).catch(showRefusal));
    if (!own)
      addRisky(_("Play on this screen"), warning, () => handOver(table, seat, true).catch(showRefusal));
  }
  if (inPlay && (own || table.hosting)) {
    const warning = _("{name} will be out of this game for good. The others play on.", { name });
    addRisky(own ? _("Leave the game") : _("Retire"), warning, () => table.send("leave", seat));
  }
  return controls;
}

/** @param {Table} table @returns {Control[]} */
function tableControls(table) {
  if (!table.hosting || isOver(table.state)) return [];
  const warning = _("The game will stop for everyone, and count in no statistic.");
  /** @type {Control} */
  const abandon = [_("Abandon"), () => confirm(_("Abandon"), warning, () => table.send("abandon"))];
  if (table.state.status === "lobby") return [abandon];
  return [
    table.state.paused
      ? [_("Resume"), () => table.send("resume")]
      : [_("Pause the table"), () => table.send("pause")],
    abandon,
  ];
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
    if (table.state) showControls(table);
    openDialog("menu");
  });
  if (table.id) find("#show-tv").addEventListener("click", () => showTvLink(table).catch(showRefusal));
  // Reading the menu or the rules must not cost her the turn.
  table.on("turn", (seat) => {
    if (seat.clock_ms !== null && !table.realDice && document.querySelector("#menu[open], #rules[open]"))
      closeDialogs();
  });
  table.on("change", () => find("#menu").hasAttribute("open") && showControls(table));
}
