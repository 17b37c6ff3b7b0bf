/** The strip that says what holds the table up, or who waits at its door, with the way on. */

import { button, element, find, rebuild, setAttributes } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { ownName, recallGame, rememberGame, rememberOwnName } from "../shared/memory.js";
import { toast } from "../shared/toast.js";
import { askName, confirm } from "./dialogs.js";
import { names } from "./pace.js";

/** @import { ServerLink } from "./server-link.js" */
/** @import { GameEvent } from "./state.js" */
/** @import { Table } from "./table.js" */

/** @typedef {{text: string, actions: [label: string, run: () => void][], floats?: boolean}} Notice */

/** @param {ServerLink} server @param {string} text @returns {Notice} */
function seatless(server, text) {
  if (server.asking) return { text: _("Your request is sent. Waiting for the host’s answer…"), actions: [] };
  const label = _("Ask for a seat");
  const ask = () =>
    askName(label, _("Ask"), ownName(), (name) => server.knock(name).then(() => rememberOwnName(name)));
  return { text, actions: [[label, ask]] };
}

/** @param {Table} table @returns {Notice | undefined} */
function knocking(table) {
  const [asked] = table.state.knocks;
  if (!asked || !table.may("decline")) return;
  /** @param {string} verb @param {string} label @returns {Notice["actions"]} */
  const answer = (verb, label) =>
    table.may(verb) ? [[label, () => table.send(verb, null, { guest: asked.player })]] : [];
  const actions = [...answer("admit", _("Accept")), ...answer("decline", _("Decline"))];
  // It may come in mid-turn, when nothing must move under her finger.
  return { text: _("{name} asks for a seat.", { name: asked.name }), actions, floats: true };
}

/** @param {Table} table @returns {Notice | undefined} */
function waiting(table) {
  const { seats, active, paused, countdown_ms } = table.state;
  if (table.onTurn || paused || countdown_ms !== null) return;
  const missed = active.map((number) => seats[number]).find((seat) => seat.absent);
  if (missed) {
    const text = _("{name}’s phone does not answer.", { name: missed.name });
    return {
      text,
      actions: table.may("break", missed) ? [[_("Play on"), () => table.send("break", missed)]] : [],
    };
  }
  const unfinished = seats.filter((seat) => !seat.finished && !seat.left);
  if (active.length || !unfinished.every((seat) => seat.absent)) return;
  const gone = unfinished.filter((seat) => table.may("leave", seat));
  if (!gone.length) return;
  const label = _("Finish without waiting");
  const warning = _(
    "The game ends now, with no rank for {names}. Whoever comes back can ask for a seat in the rematch.",
    { names: names(gone) },
  );
  const finish = async () => {
    for (const { player } of gone) await table.send("leave", table.seatOf(player));
  };
  const text = _("{name}’s phone does not answer.", { name: gone[0].name });
  return { text, actions: [[label, () => confirm(label, warning, finish)]] };
}

/** @param {Table} table @param {GameEvent} event */
function arrivalNews({ state }, { type, name }) {
  if (type === "admit") return _("{name} joins the game, and will catch up.", { name });
  if (type === "rename") return _("A name is corrected: {name}.", { name });
  return type === "draw" ? _("The draw is made: {name} starts.", { name: state.seats[0].name }) : null;
}

/** Two may have asked for different rematches at once, so each is told which one it is. @param {Table} table */
function welcome(table) {
  if (!recallGame(table.link.id).invited) return;
  rememberGame(table.link.id, { invited: false });
  const host = table.state.seats.find((seat) => seat.host);
  if (!host || table.owns(host) || !table.mine.length) return;
  const { name } = host;
  if (table.state.status === "lobby") toast(_("{name} asks for a rematch with other players.", { name }));
  if (table.state.status === "playing")
    toast(_("{name} has started the rematch, with the same players.", { name }));
}

/** @param {Table} table */
export function mountNotice(table) {
  const { server, id } = table.link;
  const strip = element("div", { id: "notice", class: "notice", role: "status", hidden: true });
  let { seated } = recallGame(id);
  let asked = false;
  find("#bar").after(strip);

  /** @returns {Notice | undefined} */
  function current() {
    if (table.state.status !== "playing" || !server) return;
    if (!id) return waiting(table);
    if (table.mine.length) {
      asked = false;
      if (!seated) rememberGame(id, { seated: (seated = true) });
      return knocking(table) ?? waiting(table);
    }
    asked ||= server.asking;
    if (asked) return seatless(server, _("Your request for a seat was declined."));
    const moved = _("Your seat has moved to another phone.");
    return seatless(server, seated ? moved : _("You are watching: this phone has no seat."));
  }

  table.on("ready", () => welcome(table));
  table.on("event", (event) => {
    const text = arrivalNews(table, event);
    if (text) toast(text);
  });
  table.on("change", () => {
    const notice = current();
    const { text = "", actions = [], floats } = notice ?? {};
    setAttributes(strip, { hidden: !notice, "data-floats": floats });
    rebuild(strip, [text, actions, table.state.knocks, table.state.seats.map((seat) => seat.absent)], () => [
      element("span", {}, text),
      ...actions.map(([label, run], place) =>
        button({ class: place ? "button" : "button primary" }, run, label),
      ),
    ]);
  });
}
