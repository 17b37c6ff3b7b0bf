/** Everyone's sheets. They show what the state says is legal, and know no rule themselves. */

import { element, find, findAll, rebuild, setAttributes, setText } from "../shared/dom.js";
import { number } from "../shared/i18n.js";
import { drawSheet } from "../shared/sheet.js";
import { addMegaphones, aimOf, paintMegaphones } from "./announcing.js";
import { situation } from "./bar.js";
import { slipper } from "./boxes.js";
import { afterFrame } from "./feedback.js";
import { closingBoxes, isGood, look, spoken, sumLook } from "./looks.js";
import { pendingBoxes } from "./pending.js";

/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

const WITHDRAWN_MS = 1500;
const WRITABLE = ["score", "zero", "target"];
const ENTERABLE = ["open", "target", "written", "struck", "pending"];

/** As in table.css. */
const wide = matchMedia("(min-width: 760px) and (min-height: 560px)");

/** What each sheet and box was last painted from. @type {WeakMap<Element, string>} */
const paintedFrom = new WeakMap();

/** Most moves leave most of the page alone. @param {Element} part @param {unknown[]} facts */
function needsPaint(part, facts) {
  const [before, now] = [paintedFrom.get(part), String(facts)];
  paintedFrom.set(part, now);
  return before !== now;
}

/** @param {Table} table @param {Seat} seat @param {Element} sheet */
function paintBoxes(table, seat, sheet) {
  const { kit, state: game, moving } = table;
  const own = table.may("play", seat);
  const closing = own ? closingBoxes(table, seat) : [];
  const pending = pendingBoxes(table.pending, seat);
  const slipped = slipper(table, seat)?.last_box;
  const marked = moving === seat.player ? table.origin : seat.last_box;
  const facts = [
    seat.step,
    seat.announced,
    aimOf(seat),
    seat.barred?.code,
    game.status,
    table.isActive(seat),
    moving,
    marked,
    own,
    closing,
    [...pending],
    slipped,
  ];
  if (!needsPaint(sheet, facts)) return;

  paintMegaphones(table, seat, sheet);
  const movable = own && Object.keys(seat.movable).length > 0;
  let hasTabStop = false;
  for (const button of findAll(".box", sheet)) {
    const box = button.getAttribute("data-box") ?? "";
    const [state, points] = look(table, seat, box, pending);
    const last = game.status === "playing" && box === marked && !pending.has(box);
    const offered = WRITABLE.includes(state);
    const usable = own && (table.realDice ? ENTERABLE.includes(state) : offered);
    const marks = {
      "data-state": state,
      "data-good": offered && isGood(kit.row(box), points ?? 0),
      "data-last": last ? !movable || "movable" : offered && box === slipped && "another's",
      "data-closing": closing.includes(box) && !seat.announceable.includes(box),
      "data-extra": seat.extra_boxes.includes(box),
      "data-usable": usable || (last && movable),
      // Tab reaches each sheet once, and the arrows do the rest.
      tabindex: usable && !hasTabStop ? 0 : -1,
    };
    hasTabStop ||= usable;
    if (!needsPaint(button, [points, ...Object.values(marks)])) continue;
    setText(button, points ?? "");
    setAttributes(button, { ...marks, "aria-label": spoken(state, kit.label(box), points) });
  }
}

/** @param {Table} table @param {Seat} seat @param {Element} sheet */
function paint(table, seat, sheet) {
  setAttributes(sheet, {
    "data-own": table.may("play", seat),
    "data-viewed": seat === table.viewed,
    "data-active": table.isUp(seat),
    "data-must-write": seat.throws > 0 && !seat.can_throw,
  });
  setText(find(".situation", sheet), table.state.status === "playing" || seat.left ? situation(seat) : "");
  paintBoxes(table, seat, sheet);
  if (!needsPaint(find("tbody", sheet), [seat.total, ...Object.entries(seat.sheet)])) return;
  setText(find(".total", sheet), number(seat.total));
  for (const cell of findAll("[data-part]", sheet)) {
    const { text, short, tone } = sumLook(
      table.kit,
      seat,
      cell.dataset.column ?? "",
      cell.dataset.part ?? "",
    );
    setText(cell, text);
    setAttributes(cell, { "data-short": short, "data-tone": tone });
  }
}

/** @param {Table} table @param {Seat} seat */
function newSheet(table, { player, name }) {
  const sheet = drawSheet(table.kit, { title: name, live: true });
  setAttributes(sheet, { "data-player": player, role: "group", "aria-label": name });
  find(".name", sheet).after(element("small", { class: "situation name" }));
  addMegaphones(table, player, sheet);
  return sheet;
}

/** With more sheets than a wide screen holds, slide the shelf, and never the page. @param {HTMLElement} shelf */
function bringIntoView(shelf) {
  const [frame, sheet] = [shelf, find("[data-viewed]", shelf)].map((each) => each.getBoundingClientRect());
  shelf.scrollLeft += Math.min(0, sheet.left - frame.left) + Math.max(0, sheet.right - frame.right);
}

/** @param {Table} table */
export function mountSheets(table) {
  const shelf = find("#sheets");
  /** @type {string | undefined} */
  let inView;
  const paintAll = () =>
    table.state.seats.forEach((seat, index) => paint(table, seat, shelf.children[index]));

  table.on("change", () => {
    const { seats, status } = table.state;
    if (status === "lobby") return;
    rebuild(
      shelf,
      seats.map((seat) => [seat.player, seat.name]),
      () => seats.map((seat) => newSheet(table, seat)),
    );
    const { viewed } = table;
    paint(table, viewed, shelf.children[table.numberOf(viewed)]);
    // A phone shows one sheet, which need not wait for the others.
    if (status === "playing" && inView && !wide.matches) afterFrame(paintAll);
    else paintAll();
    if (inView !== viewed.player) {
      for (const sheet of shelf.children)
        sheet.toggleAttribute("data-viewed", sheet.getAttribute("data-player") === viewed.player);
      if (wide.matches) requestAnimationFrame(() => bringIntoView(shelf));
    }
    inView = viewed.player;
  });

  // The keyboard can reach a sheet that waits off screen.
  shelf.addEventListener("focusin", ({ target }) => {
    const sheet = target instanceof Element && !wide.matches && target.closest(".sheet:not([data-viewed])");
    if (sheet && table.state.status === "playing")
      table.view(table.seatOf(sheet.getAttribute("data-player")) ?? null);
  });

  /** Show which box has just lost what it held. @param {{player: string, box?: string}} entry */
  function flag({ player, box }) {
    const button = shelf.querySelector(`[data-player="${player}"] [data-box="${box}"]`);
    button?.setAttribute("data-withdrawn", "");
    setTimeout(() => button?.removeAttribute("data-withdrawn"), WITHDRAWN_MS);
  }
  table.on("refused", flag);
  table.on("event", ({ type, seat, box }) => {
    if (type === "take_back" || type === "erase") flag({ player: table.state.seats[seat].player, box });
  });
}
