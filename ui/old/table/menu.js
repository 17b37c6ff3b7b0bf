/** The menu: preferences, the TV link, and the controls of the host and of each player. */

import { button, element, find, findAll, icon, rebuild } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { remember } from "../shared/memory.js";
import { situation } from "./bar.js";
import { seatControls, tableControls } from "./controls.js";
import { closeDialogs, openDialog, prompt, segments } from "./dialogs.js";
import { wants } from "./feedback.js";
import { showReports } from "./pace.js";
import { linkToShare } from "./sharing.js";

/** @import { Control } from "./controls.js" */
/** @import { ServerLink } from "./server-link.js" */
/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** A bot's pace, in milliseconds a move. */
const PACES = { slow: 1500, usual: 700, quick: 250, instant: 0 };
/** With this little left on her clock, a player who is reading is sent on a break. */
const LAST_MOMENT_MS = 800;
const WATCH_MS = 200;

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

/** @param {Control} control */
function controlButton({ label, run, icon: picture, risky }) {
  const act = () => {
    closeDialogs();
    run();
  };
  return button(
    { class: risky ? "button quiet danger" : "button quiet" },
    act,
    ...(picture ? [icon(picture)] : []),
    label,
  );
}

/** A line for each player, which unfolds. @param {Seat} seat @param {Control[]} controls @param {boolean} open */
function seatGroup(seat, controls, open) {
  return element(
    "details",
    { "aria-label": seat.name, "data-player": seat.player, open },
    element("summary", { class: "name" }, seat.name, " ", element("small", {}, situation(seat))),
    ...controls.map(controlButton),
  );
}

/** @param {Table} table */
function showControls(table) {
  const place = find("#controls");
  const general = tableControls(table);
  const seats = table.state.seats
    .map((seat) => ({ seat, controls: seatControls(table, seat) }))
    .filter(({ controls }) => controls.length);
  const unfolded = findAll("details[open]", place).map(({ dataset }) => dataset.player);
  const facts = [
    general,
    seats.map(({ seat, controls }) => [seat.player, seat.name, situation(seat), controls]),
  ];
  rebuild(place, facts, () => [
    ...seats.map(({ seat, controls }) => seatGroup(seat, controls, unfolded.includes(seat.player))),
    ...general.map(controlButton),
  ]);
  const pace = table.may("pace") && (table.state.bot_pace_ms ?? PACES.usual);
  /** @type {[number, string][]} */
  const paces = [
    [PACES.slow, _("Slow")],
    [PACES.usual, _("Usual")],
    [PACES.quick, _("Quick")],
    [PACES.instant, _("Instant")],
  ];
  rebuild(find("#bot-pace"), pace, () => [
    pace !== false && segments("pace", _("The bots’ pace"), paces, pace),
  ]);
  showReports(table.state, find("#menu"));
}

/** Reading must not cost her the turn: a break keeps her dice, and costs nothing. @param {Table} table */
function guardReader(table) {
  let asked = false;
  setInterval(async () => {
    if (asked || !table.ready || table.realDice || !document.querySelector("dialog[open]")) return;
    const sinceMs = performance.now() - table.receivedAt;
    const seat = table.mine.find(({ clock_ms }) => clock_ms !== null && clock_ms - sinceMs < LAST_MOMENT_MS);
    if (!seat) return;
    asked = true;
    await table.send("break", seat);
    asked = false;
  }, WATCH_MS);
}

/** @param {Table} table */
export function mountMenu(table) {
  for (const box of /** @type {HTMLInputElement[]} */ (findAll("#preferences input"))) {
    box.checked = wants(box.name);
    box.addEventListener("change", () => {
      remember(box.name, box.checked);
      table.changed();
    });
  }
  find("#open-menu").addEventListener("click", () => {
    if (table.ready) showControls(table);
    openDialog("menu");
  });
  const { server } = table.link;
  if (server?.id) find("#show-tv").addEventListener("click", () => showTvLink(table, server));
  else find("#show-tv").remove();
  find("#on-phone").hidden = Boolean(server);
  find("#bot-pace").addEventListener("change", ({ target }) =>
    table.send("pace", null, { pace_ms: Number(/** @type {HTMLInputElement} */ (target).value) }),
  );
  guardReader(table);
  table.on("turn", (seat) => {
    if (seat.clock_ms !== null && !table.realDice && document.querySelector("#menu[open], #rules[open]"))
      closeDialogs();
  });
  table.on("change", () => find("#menu").hasAttribute("open") && showControls(table));
}
