/** The top bar: a tab for each player, with her total, and the break button. */

import { button, element, find, icon, rebuild, setAttributes, setText } from "../shared/dom.js";
import { _, ngettext, number } from "../shared/i18n.js";

/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** The turns that she will catch up. Merely being slower in a race does not count. @param {Seat} seat */
function owed(seat) {
  return !seat.left && (seat.breaks || seat.skips || seat.late) ? seat.behind : 0;
}

/** What the others should know of a seat, in a few words. @param {Seat} seat */
export function situation(seat) {
  if (seat.left) return _("has left");
  const behind = owed(seat) && ngettext("{n} turn to catch up", "{n} turns to catch up", owed(seat));
  return [seat.absent && _("offline"), seat.away && _("on a break"), behind].filter(Boolean).join(", ");
}

/** The cup acts for the sheet in view. It brings nobody else back. @param {Table} table */
function breaker(table) {
  const seats = table.mine.filter((seat) => !seat.finished && table.may(seat.away ? "back" : "break", seat));
  return seats.find((seat) => seat === table.viewed) ?? seats.find((seat) => !seat.away) ?? seats.at(0);
}

/** @param {Table} table @param {Seat} seat */
function newTab(table, { player, name }) {
  return button(
    { class: "tab" },
    () => table.view(table.seatOf(player) ?? null),
    element("span", { class: "name" }, name),
    element("b"),
    element("span", { class: "visually-hidden" }),
    element("i", { "aria-hidden": "true" }, icon("cup"), icon("offline"), element("span")),
  );
}

/** @param {Table} table */
export function mountBar(table) {
  const tabs = find("#players");
  const cup = find("#break");

  cup.addEventListener("click", () => {
    const seat = breaker(table);
    if (seat) table.send(seat.away ? "back" : "break", seat);
  });

  table.on("change", () => {
    const { seats } = table.state;
    rebuild(
      tabs,
      seats.map((seat) => [seat.player, seat.name]),
      () => seats.map((seat) => newTab(table, seat)),
    );
    seats.forEach((seat, index) => {
      const tab = tabs.children[index];
      const active = table.isUp(seat);
      const [, total, spoken, badge] = tab.children;
      setText(total, number(seat.total));
      setText(spoken, [active && _("to play"), situation(seat)].filter(Boolean).join(", "));
      const absent = seat.absent && !seat.left && !seat.finished;
      setAttributes(badge, { hidden: !seat.away && !owed(seat) && !absent });
      setText(badge.children[2], owed(seat) ? `+${owed(seat)}` : "");
      setAttributes(tab, {
        "aria-pressed": String(seat === table.viewed),
        "data-active": active,
        "data-away": seat.away,
        "data-absent": absent,
        "data-left": seat.left,
      });
    });

    const seat = breaker(table);
    const label =
      seat &&
      (seat.away ? _("{name} is back", { name: seat.name }) : _("A break for {name}", { name: seat.name }));
    setAttributes(cup, { hidden: !seat, "aria-label": label, title: label, "data-on": seat?.away });
  });
}
