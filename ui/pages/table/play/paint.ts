/**
 * The one part of the page that is painted by hand: a sheet's boxes and sums. A throw changes half of them, and
 * only what differs is touched. Preact draws them blank, once.
 */

import { boxName } from "../../../lib/box-names.ts";
import { _ } from "../../../lib/i18n.ts";
import type { Sum } from "../../../lib/kit.ts";
import { pendingBoxes } from "../pending.ts";
import { canMoveLastEntry, type Seat } from "../state.ts";
import { table } from "../table.ts";
import { aimOf, mayAnnounce } from "./announcing.ts";
import { playerWhoMayMoveHerEntry, withdrawn } from "./boxes.ts";
import { boxLooks, closingBoxes, isGood, spokenBox, sumLook } from "./looks.ts";

const WRITABLE = ["score", "zero", "target"];
const ENTERABLE = ["open", "target", "written", "struck", "pending"];

/** Attributes, where `true` is an empty one and `false` none, and the element's `text`. */
type Look = Record<string, string | number | boolean | undefined>;

class Cell {
  element: HTMLElement;
  #shown: Look = {};

  constructor(element: HTMLElement) {
    this.element = element;
  }

  paint(look: Look) {
    const { element } = this;
    for (const name in look) {
      const value = look[name] === false ? undefined : look[name];
      if (value === this.#shown[name]) continue;
      this.#shown[name] = value;
      if (name === "text") element.textContent = String(value ?? "");
      else if (value === undefined) element.removeAttribute(name);
      else element.setAttribute(name, value === true ? "" : String(value));
    }
  }
}

/** What a seat's cells depend on. While it stays the same, they need no painting. */
export function paintedFrom(seat: Seat) {
  const own = table.may("play", seat);
  const isHers = ({ player }: { player: string }) => player === seat.player;
  return {
    // Before she throws, a sheet looks the same whoever's turn it is.
    turn: [
      seat.step,
      seat.announced,
      aimOf(seat),
      seat.throws > 0 && [table.isActive(seat), mayAnnounce(seat)],
    ],
    game: [table.status, own, seat.left, seat.total, canMoveLastEntry(seat)],
    moving: table.moving && isHers(table.moving) && table.moving.origin,
    closing: own ? closingBoxes(seat) : [],
    pending: [...pendingBoxes(table.pending, seat)],
    slipped: seat.throws > 0 && playerWhoMayMoveHerEntry(seat)?.last_box,
    withdrawn: withdrawn.value && isHers(withdrawn.value) && withdrawn.value.box,
    marks: table.marks.value && isHers(table.marks.value) ? table.marks.value : null,
  };
}

function advice(mark: string | undefined) {
  return {
    "data-advice": mark,
    "aria-description": mark && (["best", "★"].includes(mark) ? _("best") : _("good")),
  };
}

export function painterOf(sheet: HTMLElement) {
  const { kit } = table;
  const cells = (selector: string) =>
    Array.from(sheet.querySelectorAll<HTMLElement>(selector), (element) => new Cell(element));
  const boxes = cells(".box").map((cell) => {
    const box = cell.element.dataset.box as string;
    return { cell, box, row: kit.row(box), label: boxName(kit, box) };
  });
  const [megaphones, sums] = [cells(".megaphone"), cells("[data-part]")];
  let summed: Seat["sheet"] | undefined;

  function paintBoxes(seat: Seat, facts: ReturnType<typeof paintedFrom>) {
    const [own, { realDice }] = [table.may("play", seat), table];
    const pending = new Map(facts.pending);
    const lookOf = boxLooks(seat, pending);
    const marked = table.status === "playing" && (facts.moving || seat.last_box);
    const movable = own && canMoveLastEntry(seat);
    let hasTabStop = false;
    for (const { cell, box, row, label } of boxes) {
      const [state, points] = lookOf(box);
      const last = box === marked && !pending.has(box);
      const offered = WRITABLE.includes(state);
      const usable = own && (realDice ? ENTERABLE.includes(state) : offered);
      cell.paint({
        text: points,
        "aria-label": spokenBox(state, label, points),
        "data-state": state,
        "data-good": offered && isGood(row, points ?? 0),
        "data-last": last ? !movable || "movable" : offered && box === facts.slipped && "another's",
        "data-closing": facts.closing.includes(box) && !seat.announceable.includes(box),
        "data-extra": seat.extra_boxes.includes(box),
        "data-usable": usable || (last && movable),
        "data-withdrawn": box === facts.withdrawn,
        // Tab reaches each sheet once, and the arrows do the rest.
        tabindex: usable && !hasTabStop ? 0 : -1,
        ...advice(facts.marks?.boxes[box]),
      });
      hasTabStop ||= usable;
    }
  }

  return (seat: Seat) => {
    const facts = paintedFrom(seat);
    paintBoxes(seat, facts);
    const aim = table.status === "playing" && aimOf(seat);
    for (const cell of megaphones) {
      const box = cell.element.dataset.announce as string;
      cell.paint({
        hidden: box !== aim && !(mayAnnounce(seat) && seat.announceable.includes(box)),
        "aria-pressed": String(box === aim),
        "aria-disabled": box === seat.announced && "true",
        ...advice(facts.marks?.announcements?.[box]),
      });
    }
    if (summed === seat.sheet) return;
    summed = seat.sheet;
    for (const cell of sums) {
      const { column = "", part } = cell.element.dataset;
      const { text, short, tone } = sumLook(kit, seat, column, part as Sum);
      cell.paint({ text, "data-short": short, "data-tone": tone });
    }
  };
}
